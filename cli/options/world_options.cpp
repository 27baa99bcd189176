#include "cli/options/world_options.hpp"

#include <fmt/core.h>

#include "cli/options/values.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

constexpr Option::Kind repeatable = Option::Kind::repeatable;

/// A Setter that appends each of "west,east".
auto collect_words(std::vector<std::string>& target) {
  return [&target](const std::string& text) {
    for (const std::string_view word : split(text, ',')) target.emplace_back(trimmed(word));
  };
}

std::pair<std::string, std::string> read_condition(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0) throw FormatError("NAME=VALUE");
  return {text.substr(0, equals), equals == std::string::npos ? "true" : text.substr(equals + 1)};
}

}  // namespace

std::vector<Point> PointArguments::read(Reporter& reporter) {
  map = chosen_map(map_choice, reporter);
  return read_points(files, reading, map, reporter);
}

Option PointArguments::files_argument() {
  return argument("FILE", "Points as JSON, JavaScript, GeoJSON, CSV or XML", collect(files, read_path),
                  Option::Kind::arguments);
}

Option PointArguments::names_option() {
  return {"--points", "FILE", "Points whose names may stand for places", collect(files, read_path),
          repeatable};
}

void PointArguments::add_options_to(Command& command) {
  command.add("Map", map_options(map_choice));
  command.add("Reading", reading_options(reading));
}

Option maps_option(MapChoice& map) {
  return {"--maps", "FILE", "Add the maps of a JSON file to the table", collect(map.tables, read_path),
          Option::Kind::repeatable};
}

std::vector<Option> map_options(MapChoice& map) {
  return {{"--map", "NAME", "Take the extent from the table of maps", store(map.name, read_text)},
          {"--extent", "W[xH]", "The map's size in metres", store(map.extent, read_extent)},
          maps_option(map)};
}

Option merge_option(std::optional<Metres>& merge) {
  return {"--merge", "M", "Join points of one kind that are at most this far apart",
          store(merge, read_distance)};
}

Option seed_option(int& seed) {
  return {"--seed", "N", "Chooses the random numbers (1)", store(seed, read_integer, 0, 2'147'483'647)};
}

Option from_option(std::optional<std::string>& from) {
  return {"--from", "PLACE", "X,Z in metres, a grid reference or a point's name", store(from, read_text)};
}

std::vector<Option> play_area_options(PlayAreaChoice& choice) {
  std::vector<Option> options = map_options(choice.map);
  options.push_back(
      flag("--no-enforce", "Keep the map's geometry, but run no countdown", choice.no_enforcement));
  options.push_back(
      flag("--allow-unknown", "Only warn of a map that is not in the table", choice.allow_unknown));
  return options;
}

std::vector<Option> coordinate_options(PointReading& reading) {
  return {
      {"--up", "y|z", "Which of three coordinates is the height (the game's)",
       choose<UpAxis>(reading.up, {{"y", UpAxis::y}, {"z", UpAxis::z}})},
      {"--decimal", "point|comma", "A table's decimal mark (found from the table)",
       choose<DecimalMark>(reading.mark, {{"point", DecimalMark::point}, {"comma", DecimalMark::comma}})}};
}

std::vector<Option> reading_options(PointReading& reading) {
  std::vector<Option> options = coordinate_options(reading);
  options.push_back({"--default-kind", "KIND", "For points without one (place, or if unnamed supply-cache)",
                     store(reading.kind, read_text)});
  return options;
}

std::vector<Option> zone_options(ZoneChoice& zones) {
  return {{"--zones", "FILE", "Zones from BeamNG or GeoJSON", collect(zones.files, read_path), repeatable},
          {"--zone", "NAME", "Use only this one of them", store(zones.only, read_text)}};
}

std::vector<Option> zone_marker_options(ZoneMarkerRules& rules) {
  return {{"--marker-spacing", "M", "Least distance between markers along an edge (5)",
           store(rules.spacing, read_length)},
          {"--marker-slope", "DEG", "With heights, drop markers on steeper ground (60)",
           store(rules.steepest_slope, read_angle, 0, 90)}};
}

std::vector<Option> height_unit_options(HeightReading& heights) {
  return {{"--height-scale", "M", "Metres for each unit in that file; whole numbers need it (1)",
           store(heights.scale, read_number, 1e-9, 1e4)},
          {"--height-offset", "M", "Added after scaling (0)", store(heights.offset, read_signed_length)},
          flag("--flip-heights", "The file's first row is the southernmost", heights.flip)};
}

std::vector<Option> height_options(HeightReading& heights) {
  std::vector<Option> options = height_unit_options(heights);
  options.insert(options.begin(), {"--heights", "FILE", "Terrain: .asc, .xyz, PNG, TIFF, .r16 or .terr",
                                   store(heights.file, read_path)});
  return options;
}

std::vector<Option> filter_options(PointFilter& filter) {
  return {{"--kind", "KIND,...", "Only points of these kinds", collect_words(filter.kinds), repeatable},
          {"--side", "SIDE,...", "Only points of these sides", collect_words(filter.sides), repeatable},
          {"--not-side", "SIDE,...", "Ignore the points of these sides", collect_words(filter.ignored_sides),
           repeatable},
          {"--where", "NAME=VALUE", "Only points with this property; NAME alone means true",
           collect(filter.properties, read_condition), repeatable},
          {"--min-height", "M", "Only points at or above it (-10 with --max-height)",
           store(filter.lowest, read_signed_length)},
          {"--max-height", "M", "Only points below it", store(filter.below, read_signed_length)}};
}

Metres read_range(const std::string& text) {
  std::string names;
  for (const auto& [name, range] : base_ranges) {
    if (equal_ignoring_case(name, text)) return range;
    names += fmt::format(", {}", name);
  }
  const std::optional<double> metres = parse_number(text);
  if (!metres || *metres < 0 || *metres > limits::point_coordinate)
    throw FormatError(fmt::format("up to {} metres, or one of{}", limits::point_coordinate, names.substr(1)));
  return {*metres};
}

}  // namespace tilewright
