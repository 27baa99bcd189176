#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"

namespace tilewright {
namespace {

struct NearestArguments : PointArguments {
  std::optional<std::string> from;
  int count = 1;
  std::optional<Metres> within;
  PointFilter filter;
};

ExitCode query_nearest(NearestArguments& arguments, Console& console) {
  const std::string& from = required(arguments.from, "--from");
  const std::vector<Point> points = arguments.read(console);
  arguments.filter.map = frame_of(arguments.map);
  const std::vector<Point> found =
      nearest_points(points, arguments.filter, locate(from, points, arguments.filter.map.grid),
                     static_cast<std::size_t>(arguments.count), arguments.within);
  return present_points(found, frame_of(arguments.map), console);
}

}  // namespace

Command query_nearest_command() {
  const auto arguments = std::make_shared<NearestArguments>();
  Command command{
      "query nearest",
      "List the nearest points, with distance and bearing",
      "tilewright query nearest caches.json --from \"045 108\" --count 3",
      {arguments->files_argument(),
       from_option(arguments->from),
       {"--count", "N", "How many at most (1)", store(arguments->count, read_integer, 1, 1'000'000'000)},
       {"--within", "M|RANGE", "Only nearer than this, or than a base range such as base-area",
        store(arguments->within, read_range)}},
      [arguments](Console& console) { return query_nearest(*arguments, console); }};
  command.add("Filters", filter_options(arguments->filter));
  arguments->add_options_to(command);
  return command;
}

}  // namespace tilewright
