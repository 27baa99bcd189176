#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/world_options.hpp"
#include "core/text/text.hpp"
#include "export/overlays/geojson.hpp"
#include "world/rules/out_of_bounds.hpp"

namespace tilewright {
namespace {

struct CheckPointsArguments : PointArguments {
  ZoneChoice zones;
};

std::string out_of_bounds_json(std::span<const OutOfBoundsPoint> outside, std::span<const Point> points,
                               std::span<const std::filesystem::path> files) {
  JsonList list;
  for (const OutOfBoundsPoint& found : outside) {
    const Point& point = points[found.index];
    list.add({{"index", std::to_string(found.index)},
              Field::text("file", to_text(files[point.file])),
              {"line", std::to_string(point.line)},
              Field::text("name", point.name),
              Field::number("x", point.position.x),
              Field::number("z", point.position.z),
              Field::text("outside", found.is_off_map ? "map" : "zones"),
              Field::number("distance", found.distance)});
  }
  return fmt::format("{{\"total\": {}, \"off_map\": {}}}\n", points.size(), list.text());
}

std::string out_of_bounds_text(std::span<const OutOfBoundsPoint> outside, std::span<const Point> points,
                               std::span<const std::filesystem::path> files) {
  std::string text;
  for (const OutOfBoundsPoint& found : outside) text += describe_out_of_bounds(found, points, files) + '\n';
  return text + fmt::format("{}: {} outside\n", counted(points.size(), "point"),
                            outside.empty() ? "none" : std::to_string(outside.size()));
}

ExitCode check_points(CheckPointsArguments& arguments, Console& console) {
  if (!arguments.map_choice.name && !arguments.map_choice.extent && arguments.zones.files.empty()) {
    throw UsageError("--map, --extent or --zones must say where the points belong");
  }
  arguments.reading.keep_fields = false;
  const std::vector<Point> points = arguments.read(console);
  const std::vector<Zone> zones = read_zones(arguments.zones, console);
  const std::vector<OutOfBoundsPoint> outside = find_out_of_bounds(points, rect_of(arguments.map), zones);
  Console::answer(
      (console.wants_json() ? out_of_bounds_json : out_of_bounds_text)(outside, points, arguments.files));
  return outside.empty() ? exit_done : exit_faults_found;
}

}  // namespace

Command check_points_command() {
  const auto arguments = std::make_shared<CheckPointsArguments>();
  Command command{"check points",
                  "Exit 3 unless every point is on the map, and in a zone if there are any",
                  "tilewright check points caches.json --map everon",
                  {arguments->files_argument()},
                  [arguments](Console& console) { return check_points(*arguments, console); }};
  command.add("Zones", zone_options(arguments->zones));
  arguments->add_options_to(command);
  return command;
}

}  // namespace tilewright
