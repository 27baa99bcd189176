#include "core/tiles/tile_grid.hpp"

#include <cmath>

namespace tilewright {
namespace {

constexpr double sliver = 0.51;  // A tile that shows no more than this many pixels of an area is not over it.

}  // namespace

WorldRect TileGrid::ground_of(const TileRange& tiles) const {
  return {origin.x + step * tiles.south_west.x, origin.z + step * tiles.south_west.z,
          origin.x + step * (tiles.north_east.x + 1), origin.z + step * (tiles.north_east.z + 1)};
}

TileRange TileGrid::tiles_over(const WorldRect& area) const {
  const double margin = sliver / tile_size;
  const auto first = [&](Metres from_origin) {
    return saturated_index(std::floor(from_origin / step + margin));
  };
  const auto last = [&](Metres from_origin) {
    return saturated_index(std::ceil(from_origin / step - margin)) - 1;
  };
  return {{first(area.west - origin.x), first(area.south - origin.z)},
          {last(area.east - origin.x), last(area.north - origin.z)}};
}

TileRange TileGrid::cells_of(const Extent& extent) const {
  constexpr double rounding_error = 1e-9;
  const auto count = [&](Metres side) { return saturated_index(std::ceil(side / step - rounding_error)); };
  // The first cell's tile is the first whose centre is not before the map's edge.
  const auto first = [&](Metres start) {
    return saturated_index(std::ceil(-0.5 - start / step - sliver / tile_size));
  };
  const TileIndex corner{first(origin.x - extent.origin.x), first(origin.z - extent.origin.z)};
  return {corner, {corner.x + count(extent.width) - 1, corner.z + count(extent.height) - 1}};
}

}  // namespace tilewright
