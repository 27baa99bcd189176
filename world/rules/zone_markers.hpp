#pragma once

#include <span>

#include "core/reporter.hpp"
#include "world/terrain/heights.hpp"
#include "world/zone.hpp"

namespace tilewright {

struct ZoneMarkerRules {
  Metres spacing{5};
  Degrees steepest_slope{60};  ///< With heights, a marker on steeper ground is dropped.
};

/// Flags along every ring, as points with the fields `zone` and `heading`. An edge of length L gets
/// max(1, floor(L / spacing)), evenly from its first vertex, each facing along it.
std::vector<Point> place_zone_markers(std::span<const Zone> zones, const ZoneMarkerRules& rules,
                                      const std::optional<Heights>& heights, Reporter& reporter);

}  // namespace tilewright
