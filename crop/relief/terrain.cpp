#include "crop/relief/terrain.hpp"

#include "crop/relief/coarse/stereo_pair.hpp"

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

Digest TerrainPrior::key(TileIndex camera) const {
  return key_of(cameras_.basis, cameras_.height.value,
                terrain_.base_of(camera, cameras_.above).value_or(Metres{}).value);
}

std::optional<ScalarField> TerrainPrior::under(TileIndex camera, const cv::Rect2d& area) const {
  constexpr double nodes_a_tile = 64;
  const std::optional<Metres> base = terrain_.base_of(camera, cameras_.above);
  if (!base) return std::nullopt;
  const Lattice nodes = Lattice::over(area, 1 / nodes_a_tile);
  cv::Mat1f inverse_depths(nodes.size, 0.0F);
  for (int row = 0; row < nodes.size.height; ++row) {
    for (int column = 0; column < nodes.size.width; ++column) {
      const std::optional<Metres> height =
          terrain_.heights.at(terrain_.position(camera, nodes.place_of(row, column)));
      if (!height) continue;
      const Metres depth =
          std::max(*base + cameras_.height - *height, terrain_.altitude / (2 * max_inverse_depth));
      inverse_depths(row, column) = static_cast<float>(terrain_.altitude / depth);
    }
  }
  if (cv::countNonZero(inverse_depths) == 0) return std::nullopt;
  return ScalarField{filled_in(inverse_depths, cv::Mat(inverse_depths > 0)), nodes.first, nodes.spacing};
}

}  // namespace tilewright
