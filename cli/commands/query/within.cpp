#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"
#include "core/text/printable.hpp"
#include "export/overlays/geojson.hpp"
#include "world/point_index.hpp"

namespace tilewright {
namespace {

struct WithinArguments : PointArguments {
  std::optional<std::string> from;
  Metres radius{50};
  ZoneChoice zones;
  PointFilter filter;
  bool count_by_side = false;
};

std::vector<Point> find_within(WithinArguments& arguments, Console& console) {
  if (!arguments.from && arguments.zones.files.empty()) throw UsageError("--from or --zones is needed");
  std::vector<Point> points = arguments.read(console);
  arguments.filter.map = frame_of(arguments.map);
  if (arguments.from)
    points =
        nearest_points(points, arguments.filter, locate(*arguments.from, points, arguments.filter.map.grid),
                       PointIndex::all, arguments.radius);
  if (arguments.zones.files.empty() && !arguments.zones.only) return points;
  return points_in_zones(points, arguments.filter, read_zones(arguments.zones, console));
}

ExitCode query_within(WithinArguments& arguments, Console& console) {
  const std::vector<Point> found = find_within(arguments, console);
  if (found.empty() && arguments.from)
    console.note(fmt::format("The radius is {} m.", arguments.radius.value));
  if (!arguments.count_by_side) return print_points(found, frame_of(arguments.map), console);

  std::vector<Field> sides;
  std::string table;
  for (const auto& [side, count] : count_by_side(found)) {
    sides.push_back(count_field(side, count));
    table += fmt::format("{:>7}  {}\n", count, printable(side));
  }
  Console::answer(console.wants_json()
                      ? compact_json({count_field("total", found.size()), {"sides", json_object(sides)}})
                      : fmt::format("{}{:>7}  in all\n", table, found.size()));
  return exit_done;
}

}  // namespace

Command query_within_command() {
  const auto arguments = std::make_shared<WithinArguments>();
  return {
      .name = "query within",
      .summary = "List or count the points in a radius or in zones",
      .description = R"(
Lists the points that are within `--radius` of the place `--from`, or inside `--zones`. If you give both, a
point must meet both conditions. Finding no point is not an error.
)" + describe_ranges(),
      .example =
          "tilewright query within units.csv --from 4500,10800 --radius 300 --not-side west --count-by-side",
      .options = joined(
          {group("Options",
                 {arguments->files_argument(),
                  from_option(store(arguments->from, read_text)),
                  {"--radius", "M|RANGE", "List only points that are nearer than this to `--from`",
                   store(arguments->radius, read_range)},
                  flag("--count-by-side", "Print how many of the points each side has, instead of the points",
                       arguments->count_by_side)}),
           zone_options(arguments->zones), filter_options(arguments->filter), arguments->options()}),
      .json = {point_members("`distance` and `bearing` if `--from` is given"),
               {"`total`, `sides`",
                "With `--count-by-side`, these replace the GeoJSON: the number of points, and the number for "
                "each side"}},
      .run = run_with(arguments, query_within)};
}

}  // namespace tilewright
