#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"

namespace tilewright {
namespace {

struct NearestArguments : PointArguments {
  std::string from;
  int count = 1;
  std::optional<Metres> within;
  PointFilter filter;
};

ExitCode query_nearest(NearestArguments& arguments, Console& console) {
  const std::vector<Point> points = arguments.read(console);
  arguments.filter.map = frame_of(arguments.map);
  const std::vector<Point> found =
      nearest_points(points, arguments.filter, locate(arguments.from, points, arguments.filter.map.grid),
                     static_cast<std::size_t>(arguments.count), arguments.within);
  return print_points(found, frame_of(arguments.map), console);
}

}  // namespace

Command query_nearest_command() {
  const auto arguments = std::make_shared<NearestArguments>();
  return {.name = "query nearest",
          .summary = "List the points nearest to a place",
          .description = R"(
Lists the points that are nearest to a place, nearest first, with the distance and the bearing to each.
Bearings are degrees clockwise from north.

Of two points at the same distance, the earlier one in the files comes first. If `--from` names a point,
that point is not listed. Finding no point is not an error.
)" + describe_ranges(),
          .example = "tilewright query nearest caches.json --from \"045 108\" --count 3",
          .options =
              joined({group("Options", {arguments->files_argument(),
                                        from_option(store(arguments->from, read_text).required()),
                                        {"--count", "N", "The most points to list",
                                         store(arguments->count, read_integer, 1, 1'000'000'000)},
                                        {"--within", "M|RANGE", "List only points that are nearer than this",
                                         store(arguments->within, read_range)}}),
                      filter_options(arguments->filter), arguments->options()}),
          .json = {point_members("`distance` and `bearing`")},
          .run = run_with(arguments, query_nearest)};
}

}  // namespace tilewright
