#pragma once

#include <optional>

#include "compress/tile_statistics.hpp"
#include "core/tiles/sea.hpp"

// Finds the sea's colour: the commonest among parts of tiles that are even and bluish.
namespace tilewright {

/// Picks a scattered, bounded sample.
std::vector<TileIndex> sample_for_sea(std::vector<TileIndex> tiles);

/// The statistic that lists the colour and the roughness of each part of a tile that looks like water.
TileStatistics::Statistic water_question(const TileGrid& grid);

/// The sea's colour, or nullopt if no water was seen. Rough water gets a wider tolerance than the default.
std::optional<Sea> sea_from(const TileStatistics& water);

}  // namespace tilewright
