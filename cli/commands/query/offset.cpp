#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"

namespace tilewright {
namespace {

struct OffsetArguments : PointArguments {
  std::string from;
  Metres distance;
  std::optional<double> bearing;
  std::optional<std::string> toward;
};

Bearing bearing_toward(WorldPoint from, WorldPoint target) {
  if (from == target)
    throw Error("--from and --toward are the same place, so there is no direction", "Give --bearing");
  return bearing_between(from, target);
}

ExitCode query_offset(OffsetArguments& arguments, Console& console) {
  if (arguments.bearing.has_value() == arguments.toward.has_value())
    throw UsageError("one of --bearing and --toward is needed");
  const std::vector<Point> names = arguments.read(console);
  const MapFrame map = frame_of(arguments.map);
  const Vertex from = locate(arguments.from, names, map.grid).place;
  const Bearing bearing =
      arguments.toward
          ? bearing_toward(from.position, locate(*arguments.toward, names, map.grid).place.position)
          : Bearing{arguments.bearing.value()};
  const Point result{rounded(offset_from(from.position, arguments.distance, bearing)),
                     from.height,
                     "offset",
                     "",
                     {Field::number("distance", arguments.distance), Field::number("bearing", bearing)}};
  if (arguments.map && !is_inside(result.position, arguments.map->extent.rect()))
    console.warn("the resulting position is off the map");
  return print_points({&result, 1}, map, console);
}

}  // namespace

Command query_offset_command() {
  const auto arguments = std::make_shared<OffsetArguments>();
  return {.name = "query offset",
          .summary = "Find the position at a distance and a direction from a place",
          .description = R"(
Prints the position that lies `--distance` away from the place `--from`, at the same height. Give the
direction with either `--bearing` or `--toward`.
)" + describe_ranges(),
          .example = "tilewright query offset --from 4500,10800 --distance 250 --bearing 135",
          .options =
              joined({group("Options", {from_option(store(arguments->from, read_text).required()),
                                        {"--distance", "M|RANGE", "How far to go",
                                         store(arguments->distance, read_range).required()},
                                        {"--bearing", "DEG", "The direction, in degrees clockwise from north",
                                         store(arguments->bearing, read_number, -3600, 3600)},
                                        {"--toward", "PLACE",
                                         "Go toward this place, which is given in the same way as `--from`",
                                         store(arguments->toward, read_text)},
                                        arguments->names_option()}),
                      arguments->options()}),
          .json = {point_members("`distance` and `bearing`")},
          .run = run_with(arguments, query_offset)};
}

}  // namespace tilewright
