#pragma once

// The sea in a site's tiles. For --skip-sea, sea_colour.hpp finds the water's colour, and this file finds the
// tiles that show nothing else; start here. painted_sea.hpp is --paint-sea.

#include <set>

#include "compress/tile_statistics.hpp"
#include "core/tiles/sea.hpp"

namespace tilewright {

/// The statistic that lists a tile's connected patches of pixels that are not the sea's colour.
TileStatistics::Statistic patch_question(const TileGrid& grid, const Sea& sea);

/// The tiles that show no part of a patch larger than a whitecap. Patches are joined across the tiles' edges.
std::set<TileIndex> open_sea_from(const TileStatistics& patches, const TileGrid& grid);

}  // namespace tilewright
