#pragma once

#include <optional>

#include "compress/tile_statistics.hpp"
#include "core/image/colour.hpp"

namespace tilewright {

/// The darkest and the lightest that a tile or a map shows.
struct ToneRange {
  Colour floor{};  ///< The lowest levels of each channel, water included.
  Colour peak{};
  bool has_land = false;
  Colour shadow{};  ///< The colour of the darkest land. In good light it is nearly neutral.
  Colour white{};   ///< The colour of the whitest land, such as roofs and rocks.
};

/// The statistic that gives a tile's ToneRange.
TileStatistics::Statistic tone_range_question(const TileGrid& grid);

/// Reads the statistic's numbers. A tile that shows nothing has no range.
std::optional<ToneRange> tone_range_from(const TileStatistics::Numbers& numbers);

}  // namespace tilewright
