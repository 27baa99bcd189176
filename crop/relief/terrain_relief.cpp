#include "crop/relief/terrain_relief.hpp"

#include "crop/relief/fields.hpp"
#include "crop/relief/pair_match.hpp"

namespace tilewright {

WorldPoint Terrain::position(TileIndex tile, PitchPoint place) const {
  return {grid.origin.x + grid.step * (tile.x + 0.5 + place.x),
          grid.origin.z + grid.step * (tile.z + 0.5 - place.y)};
}

std::optional<Metres> Terrain::base_of(TileIndex camera, CameraHeights::Above above) const {
  if (above == CameraHeights::Above::zero) return Metres{0};
  const std::optional<Metres> ground = heights.at(position(camera));
  if (above == CameraHeights::Above::terrain) return ground;
  if (const auto logged = logged_heights.find(camera); logged != logged_heights.end()) return logged->second;
  return ground ? std::optional(*ground + altitude) : std::nullopt;
}

Digest Terrain::digest() const {
  const Digest placing =
      key_of(heights.columns, heights.north_west.x.value, heights.north_west.z.value, heights.cell_x.value,
             heights.cell_z.value, grid.origin.x.value, grid.origin.z.value, altitude.value);
  return digest_of(
      {reinterpret_cast<const std::uint8_t*>(heights.samples.data()), heights.samples.size() * sizeof(float)},
      placing);
}

Digest TerrainRelief::key(TileIndex camera) const {
  return key_of(cameras_.basis, cameras_.height.value,
                terrain_.base_of(camera, cameras_.above).value_or(Metres{}).value);
}

InverseDepths TerrainRelief::find(CameraView view) const {
  InverseDepths ground;
  const std::optional<Metres> base = terrain_.base_of(view.camera, cameras_.above);
  if (!base) return ground;
  for (int row = 0; row < InverseDepths::nodes; ++row) {
    for (int column = 0; column < InverseDepths::nodes; ++column) {
      const std::optional<Metres> height =
          terrain_.heights.at(terrain_.position(view.tile, InverseDepths::place_of(row, column)));
      if (!height) continue;
      const Metres depth =
          std::max(*base + cameras_.height - *height, terrain_.altitude / (2 * max_inverse_depth));
      ground.inverse_depths(row, column) = static_cast<float>(terrain_.altitude / depth);
      ground.is_measured(row, column) = 255;
    }
  }
  if (cv::countNonZero(ground.is_measured) > 0)
    ground.inverse_depths = filled_in(ground.inverse_depths, ground.is_measured);
  return ground;
}

}  // namespace tilewright
