#pragma once

#include <map>

#include "core/tiles/tile_grid.hpp"
#include "crop/geometry.hpp"
#include "crop/relief/camera_heights.hpp"
#include "crop/relief/fields.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

/// A file of heights under a capture.
struct Terrain {
  std::filesystem::path file;
  Heights heights;
  TileGrid grid;
  Metres altitude;  ///< The depth at which the ground moves by the calibrated pitch.

  std::map<TileIndex, Metres> logged_heights;

  /// The world position of a point of a tile.
  [[nodiscard]] WorldPoint position(TileIndex tile, PitchPoint place = {}) const;
  /// The height that a camera's own counts from, or nullopt if that needs terrain and there is none.
  [[nodiscard]] std::optional<Metres> base_of(TileIndex camera, CameraHeights::Above above) const;
  [[nodiscard]] Digest digest() const;
};

/// A terrain with the cameras' heights over it, which tells matching where the ground is.
class TerrainPrior {
 public:
  TerrainPrior(Terrain terrain, CameraHeights cameras) : terrain_(std::move(terrain)), cameras_(cameras) {}

  /// A digest of all that the ground under a camera depends on.
  [[nodiscard]] Digest key(TileIndex camera) const;
  /// The terrain's inverse depths over `area`, in pitches from a camera. They are interpolated where heights
  /// are missing, and nullopt if all are.
  [[nodiscard]] std::optional<ScalarField> under(TileIndex camera, const cv::Rect2d& area) const;

 private:
  Terrain terrain_;
  CameraHeights cameras_;
};

}  // namespace tilewright
