#pragma once

#include <optional>
#include <string>

#include "core/units.hpp"

namespace tilewright {

enum class Northings { from_south, from_north };

/// A game's grid of 100 m squares, easting first. A square before the corner has 1000 added to its number.
struct ReferenceGrid {
  WorldPoint corner;  ///< Where both numbers start.
  Northings northings = Northings::from_south;
};

/// A point's grid reference, such as "045 008" for a point 4567 m and 890 m from the corner.
std::string grid_reference(WorldPoint point, const ReferenceGrid& grid);

/// The centre of a square: "045 008", "45 8" or "045008". Four or five digits each give squares of 10 m or 1
/// m.
std::optional<WorldPoint> parse_grid_reference(std::string_view text, const ReferenceGrid& grid);

}  // namespace tilewright
