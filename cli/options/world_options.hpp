#pragma once

#include "cli/command.hpp"
#include "core/error.hpp"
#include "world/read/read_points.hpp"
#include "world/read/read_zones.hpp"
#include "world/rules/play_area.hpp"
#include "world/rules/proximity.hpp"
#include "world/rules/zone_markers.hpp"
#include "world/terrain/heights.hpp"

// Options that several commands share.
namespace tilewright {

/// Files of points, and how to read them.
struct PointArguments {
  std::vector<std::filesystem::path> files;
  PointReading reading;
  MapChoice map_choice;
  std::optional<WorldMap> map;  ///< Set by `read`.

  std::vector<Point> read(Reporter& reporter);
  [[nodiscard]] Option files_argument();
  /// In place of the argument, for a command that only looks names up.
  [[nodiscard]] Option names_option();
  void add_options_to(Command& command);
};

Option maps_option(MapChoice& map);
Option merge_option(std::optional<Metres>& merge);
Option seed_option(int& seed);
Option from_option(std::optional<std::string>& from);
std::vector<Option> map_options(MapChoice& map);
std::vector<Option> play_area_options(PlayAreaChoice& choice);
std::vector<Option> coordinate_options(PointReading& reading);
/// Those, and the kind.
std::vector<Option> reading_options(PointReading& reading);
std::vector<Option> zone_options(ZoneChoice& zones);
std::vector<Option> zone_marker_options(ZoneMarkerRules& rules);
/// How to read a file of heights, without the option that names it.
std::vector<Option> height_unit_options(HeightReading& heights);
std::vector<Option> height_options(HeightReading& heights);
std::vector<Option> filter_options(PointFilter& filter);

/// Metres, or the name of one of base_ranges.
Metres read_range(const std::string& text);

}  // namespace tilewright
