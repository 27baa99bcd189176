#pragma once

#include <cmath>

#include "core/tiles/tile_grid.hpp"

namespace tilewright {

/// How each master is split into a square of a site's tiles, for --tile-step. The same split holds at every
/// level, because both grids start at one origin and double together.
struct TileSplit {
  int parts = 1;  ///< The tiles along one side of a master. It divides the master's size in pixels.

  [[nodiscard]] TileGrid grid_of(const TileGrid& masters) const {
    return {masters.step / parts, masters.origin, masters.tile_size / parts};
  }

  [[nodiscard]] TileRange tiles_of(const TileRange& masters) const {
    const auto& [first, last] = masters;
    const auto scaled = [&](int index) { return saturated_index(1.0 * index * parts); };
    return {{scaled(first.x), scaled(first.z)}, {scaled(last.x + 1) - 1, scaled(last.z + 1) - 1}};
  }
  [[nodiscard]] TileRange tiles_of(TileIndex master) const { return tiles_of(TileRange{master, master}); }

  [[nodiscard]] TileIndex master_of(TileIndex tile) const {
    const auto divided = [&](int index) { return saturated_index(std::floor(1.0 * index / parts)); };
    return {divided(tile.x), divided(tile.z)};
  }
};

}  // namespace tilewright
