#pragma once

#include "core/tiles/tile_index.hpp"
#include "core/units.hpp"

namespace tilewright {

/// Where the LOD 0 tiles lie in the world.
struct TileGrid {
  Metres step{100};   ///< The side of a tile.
  WorldPoint origin;  ///< The south-west corner of tile (0, 0).
  int tile_size = 0;  ///< The side of a tile in pixels, at every level.

  [[nodiscard]] double metres_per_pixel() const { return step.value / tile_size; }
  [[nodiscard]] WorldRect ground_of(const TileRange& tiles) const;

  /// The tiles that show some of `area`. Half a pixel of it is not enough: an odd crop moves the origin
  /// that far, and must not pull in a row of tiles that otherwise only touches the edge.
  [[nodiscard]] TileRange tiles_over(const WorldRect& area) const;

  /// The step-sized cells of a map, which hold one camera each.
  [[nodiscard]] TileRange cells_of(const Extent& extent) const;
};

}  // namespace tilewright
