#pragma once

// Finds the depth of the ground under each camera, for --relief. Start with Relief, below. MatchedRelief
// finds depths by stereo matching (pair_match.hpp), and TerrainRelief reads them from a file of heights.

#include "crop/ortho/inverse_depths.hpp"
#include "crop/ortho/shot_library.hpp"

namespace tilewright {

/// A source of inverse depths for the ground that a camera sees. Any thread may call it.
class Relief {
 public:
  Relief() = default;
  Relief(const Relief&) = delete;
  Relief& operator=(const Relief&) = delete;
  virtual ~Relief() = default;

  /// The method's name, which is part of a master's recipe.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// A digest of the data, besides screenshots, that the depths under a camera depend on.
  [[nodiscard]] virtual Digest key(TileIndex /*camera*/) const { return {}; }
  /// The other cameras whose screenshots `find` reads. All lie within one tile of the view's.
  [[nodiscard]] virtual std::vector<TileIndex> partners(CameraView /*view*/) const { return {}; }
  /// The part of the view's own screenshot that `find` decodes, which drawing the tile can then share.
  [[nodiscard]] virtual ShotLibrary::Part part_for(CameraView view) const {
    return view.camera == view.tile ? ShotLibrary::Part::own_tile : ShotLibrary::Part::whole;
  }
  [[nodiscard]] virtual InverseDepths find(CameraView view) const = 0;
};

}  // namespace tilewright
