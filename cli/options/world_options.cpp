#include "cli/options/world_options.hpp"

#include <fmt/core.h>

#include "cli/options/values.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

/// Binds a list that gets each word of a value such as "west,east".
Binding collect_words(std::vector<std::string>& target) {
  const auto append = [&target](const std::string& text) {
    for (const std::string_view word : split(text, ',')) target.emplace_back(trimmed(word));
  };
  return Binding{append}.repeatable();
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
  return argument("FILE", "One or more files of points: JSON, JavaScript, GeoJSON, CSV or XML",
                  inputs(files));
}

Option PointArguments::names_option() {
  return {"--points", "FILE", "A file of points whose names may be given as a PLACE", inputs(files)};
}

Options PointArguments::options() {
  return joined({map_options(map_choice), point_reading_options(reading)});
}

Option maps_option(MapChoice& map) {
  return {"--maps", "FILE", "Add the maps in this JSON file to the known maps", inputs(map.tables)};
}

Option merge_option(std::optional<Metres>& merge) {
  return {"--merge", "M", "Merge points of the same kind that are at most this many metres apart",
          store(merge, read_distance)};
}

Option seed_option(int& seed) {
  return {"--seed", "N", "The seed for random choices. The same seed gives the same result",
          store(seed, read_integer, 0, 2'147'483'647)};
}

Option from_option(const Binding& binding) {
  return {"--from", "PLACE",
          "Where to start: X,Z in metres, a grid reference such as \"045 108\", or a point's name", binding};
}

Options map_options(MapChoice& map) {
  return group("Map",
               {{"--map", "NAME",
                 "The game's map, which gives the world's size. `tilewright maps` lists the known names",
                 store(map.name, read_text)},
                {"--extent", "W[xH]",
                 "The world's width and height in metres. With `--map`, it replaces that map's size",
                 store(map.extent, read_extent).separated_by('x')},
                maps_option(map)});
}

Options play_area_options(PlayAreaChoice& choice) {
  return joined(
      {map_options(choice.map),
       group("Map", {flag("--no-enforce",
                          "Keep the map's boundary, but start no countdown for a player who leaves it",
                          choice.no_enforcement),
                     flag("--allow-unknown",
                          "If `--map` is not a known map, warn and enforce no boundary instead of failing",
                          choice.allow_unknown)})});
}

Options coordinate_options(PointReading& reading) {
  return group(
      "Reading positions",
      {{"--up", "y|z", "Which of three coordinates is the height",
        choose<UpAxis>(reading.up, {{"y", UpAxis::y}, {"z", UpAxis::z}})
            .by_default("the convention of the map's game")},
       {"--decimal", "point|comma", "The decimal mark, for a table whose numbers could be read both ways",
        choose<DecimalMark>(reading.mark, {{"point", DecimalMark::point}, {"comma", DecimalMark::comma}})
            .by_default("detected from the table")}});
}

Options point_reading_options(PointReading& reading) {
  return joined({coordinate_options(reading),
                 group("Reading positions",
                       {{"--default-kind", "KIND", "The kind of each point that has none",
                         store(reading.kind, read_text)
                             .by_default("`place` for a point with a name, otherwise `supply-cache`")}})});
}

Options zone_options(ZoneChoice& zones) {
  return group("Zones",
               {{"--zones", "FILE", "A file of zones: GeoJSON polygons, or BeamNG's sites or boundaries",
                 inputs(zones.files)},
                {"--zone", "NAME", "Use only the zone with this name", store(zones.only, read_text)}});
}

Options zone_marker_options(ZoneMarkerRules& rules) {
  return group(
      "Zones",
      {{"--marker-spacing", "M", "The least distance between the markers along a zone's edge",
        store(rules.spacing, read_length)},
       {"--marker-slope", "DEG", "With `--heights`, place no zone marker on ground steeper than this",
        store(rules.steepest_slope, read_angle, 0, 90)}});
}

Options height_options(HeightReading& heights) {
  return group(
      "Heights",
      {{"--heights", "FILE", "The terrain's heights: .asc, .xyz, PNG, TIFF, .r16 or Reforger's .terr",
        input(heights.file)},
       {"--height-scale", "M",
        "Metres for each unit in the file of heights. A file of whole numbers, such as a PNG, needs "
        "this option",
        store(heights.scale, read_number, 1e-9, 1e4).by_default("1 for other files")},
       {"--height-offset", "M", "Metres to add to each height after scaling",
        store(heights.offset, read_signed_length)},
       flag("--flip-heights", "Read the first row of the file of heights as the southernmost",
            heights.flip)});
}

Options filter_options(PointFilter& filter) {
  return group(
      "Filters",
      {{"--kind", "KIND,...", "Keep only points of these kinds", collect_words(filter.kinds)},
       {"--side", "SIDE,...", "Keep only points of these sides. A point without a side has the side `none`",
        collect_words(filter.sides)},
       {"--not-side", "SIDE,...", "Skip points of these sides", collect_words(filter.ignored_sides)},
       {"--where", "NAME=VALUE", "Keep only points whose property has this value. NAME alone means NAME=true",
        collect(filter.properties, read_condition)},
       {"--min-height", "M", "Keep only points at or above this height",
        store(filter.lowest, read_signed_length)
            .by_default(shown(PointFilter::default_lowest) + " with `--max-height`, otherwise no limit")},
       {"--max-height", "M", "Keep only points below this height. A point without a height counts as 0",
        store(filter.below, read_signed_length)}});
}

std::string describe_ranges() {
  std::string text =
      "\nDistances are metres on the map's plane. For M|RANGE, you may name one of these ranges instead:\n";
  for (const auto& [name, range] : base_ranges) text += fmt::format("`{}` ({} m), ", name, range.value);
  return text.replace(text.size() - 2, 2, ".\n");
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
