#pragma once

#include <span>

#include "cli/command.hpp"
#include "world/map_table.hpp"
#include "world/point.hpp"

namespace tilewright {

/// Prints a query's answer as a table, or with --json as GeoJSON.
ExitCode present_points(std::span<const Point> points, const MapFrame& map, Console& console);

}  // namespace tilewright
