#pragma once

#include "crop/relief/camera_heights.hpp"
#include "crop/relief/relief.hpp"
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

/// The relief of --relief HEIGHTS, which is read from the terrain. Ground beyond the heights is taken to be
/// level.
class TerrainRelief : public Relief {
 public:
  TerrainRelief(Terrain terrain, CameraHeights cameras) : terrain_(std::move(terrain)), cameras_(cameras) {}

  [[nodiscard]] std::string_view name() const override { return "terrain"; }
  [[nodiscard]] Digest key(TileIndex camera) const override;
  [[nodiscard]] InverseDepths find(CameraView view) const override;

 private:
  Terrain terrain_;
  CameraHeights cameras_;
};

}  // namespace tilewright
