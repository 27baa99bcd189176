#pragma once

#include <set>

#include "compress/tile_statistics.hpp"
#include "core/tiles/sea.hpp"

// A tile is open sea unless it shows part of a connected patch that is not sea and is larger than a whitecap.
// Patches are joined across the tiles' edges.
namespace tilewright {

TileStatistics::Statistic patch_question(const TileGrid& grid, const Sea& sea);

std::set<TileIndex> open_sea_from(const TileStatistics& patches, const TileGrid& grid);

}  // namespace tilewright
