#pragma once

#include "crop/ortho/inverse_depths.hpp"
#include "crop/ortho/shot_library.hpp"

namespace tilewright {

/// A way to know how near the ground is to a camera. Any thread may call it.
class Relief {
 public:
  Relief() = default;
  Relief(const Relief&) = delete;
  Relief& operator=(const Relief&) = delete;
  virtual ~Relief() = default;

  /// A word for the way, without its data.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// Stands for the data.
  [[nodiscard]] virtual Digest key(TileIndex /*camera*/) const { return {}; }
  /// The other cameras that `find` looks through. All lie within one tile of the sight's.
  [[nodiscard]] virtual std::vector<TileIndex> partners(CameraView /*view*/) const { return {}; }
  /// What `find` decodes of the sight's own screenshot, which drawing the tile can then share.
  [[nodiscard]] virtual ShotLibrary::Part part_for(CameraView view) const {
    return view.camera == view.tile ? ShotLibrary::Part::own_tile : ShotLibrary::Part::whole;
  }
  [[nodiscard]] virtual InverseDepths find(CameraView view) const = 0;
};

}  // namespace tilewright
