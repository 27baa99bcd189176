#pragma once

#include "core/tiles/tile_grid.hpp"
#include "crop/grid/picture_grid.hpp"

namespace tilewright {

/// How a grid of tiles lies over a grid of pictures. Tile (0, 0) starts at the south-west corner of cell
/// (0, 0), inside any padding.
struct MosaicCut {
  PerAxis<Pixels> span;  ///< The pictures' pixels that one tile covers.
  TileGrid grid;
};

/// Chooses the grid of tiles. They keep the pictures' own resolution unless both a size and a step are given.
/// Throws Error if a tile would pass the limits.
MosaicCut cut_for(const GridShape& shape, const PictureGrid& place, std::optional<int> tile_size,
                  std::optional<Metres> tile_step);

}  // namespace tilewright
