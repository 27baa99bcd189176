#pragma once

#include <span>

#include "cli/command.hpp"
#include "world/map_table.hpp"
#include "world/point.hpp"

namespace tilewright {

/// Prints a query's answer as a table, or with --json as GeoJSON.
ExitCode print_points(std::span<const Point> points, const MapFrame& map, Console& console);

/// Describes the --json result of print_points. `properties` names what the query adds to each point.
JsonMember point_members(const std::string& properties);

/// A --json result in the compact form that the commands for points share with their GeoJSON.
std::string compact_json(const std::vector<Field>& members);
inline Field count_field(std::string name, std::size_t count) {
  return {std::move(name), std::to_string(count)};
}

}  // namespace tilewright
