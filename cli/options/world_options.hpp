#pragma once

#include "cli/command.hpp"
#include "core/error.hpp"
#include "world/read/read_points.hpp"
#include "world/read/read_zones.hpp"
#include "world/rules/play_area.hpp"
#include "world/rules/proximity.hpp"
#include "world/rules/zone_markers.hpp"
#include "world/terrain/heights.hpp"

// The options for maps, points, zones and heights. A function that returns Options returns one group.
namespace tilewright {

/// Files of points, and how to read them.
struct PointArguments {
  std::vector<std::filesystem::path> files;
  PointReading reading;
  MapChoice map_choice;
  std::optional<WorldMap> map;  ///< Set by `read`.

  std::vector<Point> read(Reporter& reporter);
  [[nodiscard]] Option files_argument();
  /// --points, which replaces the argument in a command that only looks up names.
  [[nodiscard]] Option names_option();
  /// The groups for the map and for reading points.
  [[nodiscard]] Options options();
};

Option maps_option(MapChoice& map);
Option merge_option(std::optional<Metres>& merge);
Option seed_option(int& seed);
Option from_option(const Binding& binding);

Options map_options(MapChoice& map);
/// The map's options, and whether its edge is enforced.
Options play_area_options(PlayAreaChoice& choice);
Options coordinate_options(PointReading& reading);
/// The coordinates' options, and --default-kind.
Options point_reading_options(PointReading& reading);
Options zone_options(ZoneChoice& zones);
Options zone_marker_options(ZoneMarkerRules& rules);
/// --heights, and the options for its units.
Options height_options(HeightReading& heights);
Options filter_options(PointFilter& filter);

/// Reads metres, or the name of one of base_ranges.
Metres read_range(const std::string& text);
/// A paragraph for a command's description that lists base_ranges.
std::string describe_ranges();

}  // namespace tilewright
