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
  Metres altitude;  ///< At the calibrated pitch.

  std::map<TileIndex, Metres> logged_heights;

  /// `place` is in tiles from the tile's centre, x east and y south.
  [[nodiscard]] WorldPoint position(TileIndex tile, PitchPoint place = {}) const;
  /// What a camera's height counts from. Nothing off the terrain.
  [[nodiscard]] std::optional<Metres> base_of(TileIndex camera, CameraHeights::Above above) const;
  [[nodiscard]] Digest digest() const;
};

/// --relief HEIGHTS. Ground beyond the heights is taken to go on level.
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
