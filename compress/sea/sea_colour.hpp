#pragma once

#include <optional>

#include "compress/tile_statistics.hpp"
#include "core/tiles/sea.hpp"

// Finds the sea's colour: the commonest among parts of tiles that are even and bluish.
namespace tilewright {

/// A scattered, bounded sample. A tile's chance depends on its index alone, so a few more tiles barely change
/// it.
std::vector<TileIndex> sample_for_sea(std::vector<TileIndex> tiles);

TileStatistics::Statistic water_question(const TileGrid& grid);

/// Nothing if the survey saw no water. The tolerance is wider than usual if the water is rough.
std::optional<Sea> sea_from(const TileStatistics& water);

}  // namespace tilewright
