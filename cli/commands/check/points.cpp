#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"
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
    list.add({count_field("index", found.index), Field::text("file", to_text(files[point.file])),
              count_field("line", point.line), Field::text("name", point.name),
              Field::number("x", point.position.x), Field::number("z", point.position.z),
              Field::text("outside", found.is_off_map ? "map" : "zones"),
              Field::number("distance", found.distance)});
  }
  return compact_json({count_field("total", points.size()), {"off_map", list.text()}});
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
  return {.name = "check points",
          .summary = "Check that every point is on the map or in a zone",
          .description = R"(
Lists the points that are out of bounds. With `--map` or `--extent`, each point must be inside the map, and
with `--zones` it must be inside a zone. At least one of these options is needed. A point on the map's edge
counts as outside.
)",
          .example = "tilewright check points caches.json --map everon",
          .options = joined({group("Arguments", {or_from_project("points", arguments->files_argument())}),
                             zone_options(arguments->zones), arguments->options()}),
          .json = {{"`total`", "The number of points that were read"},
                   {"`off_map`",
                    "The points that are out of bounds, each with `index`, `file`, `line`, `name`, `x`, `z`, "
                    "`outside` (`map` or `zones`) and its `distance` outside in metres"}},
          .exit_codes = {{exit_faults_found, "A point is out of bounds"}},
          .run = run_with(arguments, check_points)};
}

}  // namespace tilewright
