#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/units.hpp"

// Reforger's grid: 100 m squares from the origin, easting first. A negative square has 1000 added.
namespace tilewright {

/// "045 008" for x 4567, z 890.
std::string grid_reference(WorldPoint point);

/// The centre of a square: "045 008", "45 8" or "045008". Four or five digits each give squares of 10 m or 1
/// m.
std::optional<WorldPoint> parse_grid_reference(std::string_view text);

}  // namespace tilewright
