#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"

namespace tilewright {
namespace {

struct OffsetArguments : PointArguments {
  std::optional<std::string> from;
  std::optional<Metres> distance;
  std::optional<double> bearing;
  std::optional<std::string> toward;
};

Bearing bearing_toward(WorldPoint from, WorldPoint target) {
  if (from == target)
    throw Error("--from and --toward are the same place, so there is no direction", "Give --bearing");
  return bearing_between(from, target);
}

ExitCode query_offset(OffsetArguments& arguments, Console& console) {
  const std::string& start = required(arguments.from, "--from");
  const Metres distance = required(arguments.distance, "--distance");
  if (arguments.bearing.has_value() == arguments.toward.has_value())
    throw UsageError("one of --bearing and --toward is needed");
  const std::vector<Point> names = arguments.read(console);
  const MapFrame map = frame_of(arguments.map);
  const Vertex from = locate(start, names, map.grid).place;
  const Bearing bearing =
      arguments.toward
          ? bearing_toward(from.position, locate(*arguments.toward, names, map.grid).place.position)
          : Bearing{arguments.bearing.value()};
  const Point result{rounded(offset_from(from.position, distance, bearing)),
                     from.height,
                     "offset",
                     "",
                     {Field::number("distance", distance), Field::number("bearing", bearing)}};
  if (arguments.map && !is_inside(result.position, arguments.map->extent.rect()))
    console.warn("that is off the map");
  return present_points({&result, 1}, map, console);
}

}  // namespace

Command query_offset_command() {
  const auto arguments = std::make_shared<OffsetArguments>();
  Command command{
      "query offset",
      "Go a distance along a bearing, or toward a target",
      "tilewright query offset --from 4500,10800 --distance 250 --bearing 135",
      {from_option(arguments->from),
       {"--distance", "M|RANGE", "How far", store(arguments->distance, read_range)},
       {"--bearing", "DEG", "Clockwise from north", store(arguments->bearing, read_number, -3600, 3600)},
       {"--toward", "PLACE", "A target, in place of a bearing", store(arguments->toward, read_text)},
       arguments->names_option()},
      [arguments](Console& console) { return query_offset(*arguments, console); }};
  arguments->add_options_to(command);
  return command;
}

}  // namespace tilewright
