#pragma once

#include "compress/shade/shade.hpp"
#include "compress/tile_statistics.hpp"
#include "core/tiles/tile_grid.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

/// The levels of a shade map that become black and white.
struct ShadeLevels {
  double black = 0;
  double white = 255;
};

/// A shade from the brightness of a picture that covers `extent`. The game's base map is pale all over, so by
/// default the black point rises until the mean is middle grey, though never past the darkest level. Throws
/// InputError.
ShadeMap shade_from_picture(const std::filesystem::path& path, Extent extent,
                            std::optional<ShadeLevels> levels);

// The two hillshades below are lit from the north-west.

ShadeMap shade_from_heights(const Heights& heights, ShadeLevels levels);

/// The statistic that lists the slopes of a tile's surface. `altitude` is the depth at an inverse depth of 1.
TileStatistics::Statistic slope_question(const TileGrid& grid, Metres altitude);
ShadeMap shade_from_slopes(const TileStatistics& slopes, const TileGrid& grid, const TileRange& tiles,
                           ShadeLevels levels);

}  // namespace tilewright
