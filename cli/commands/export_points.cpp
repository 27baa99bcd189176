#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
#include "export/overlays/point_files.hpp"
#include "world/point_index.hpp"
#include "world/rules/out_of_bounds.hpp"

namespace tilewright {
namespace {

struct ExportPointsArguments : PointArguments {
  std::optional<std::filesystem::path> output;
  std::optional<PointFormat> format;
  std::optional<Metres> merge;
};

PointFormat format_for(const ExportPointsArguments& arguments) {
  const bool is_csv = arguments.output && equal_ignoring_case(to_text(arguments.output->extension()), ".csv");
  return arguments.format.value_or(is_csv ? PointFormat::csv : PointFormat::geojson);
}

ExitCode export_points(ExportPointsArguments& arguments, Console& console) {
  if (console.wants_json() && !arguments.output && arguments.format == PointFormat::csv)
    throw UsageError("CSV and --json cannot both go to standard output; give -o");
  std::vector<Point> points = arguments.read(console);
  const std::size_t read = points.size();
  if (arguments.merge) points = merge_duplicates(std::move(points), *arguments.merge);
  const std::vector<OutOfBoundsPoint> outside = find_out_of_bounds(points, rect_of(arguments.map), {});
  if (!outside.empty()) console.warn(summarise_out_of_bounds(outside, points, arguments.files));

  if (!deliver(format_points(points, frame_of(arguments.map), format_for(arguments)), arguments.output))
    return exit_done;
  const std::string output = to_text(arguments.output.value());
  if (console.wants_json()) {
    Console::answer(fmt::format("{{\"total\": {}, \"merged\": {}, \"off_map\": {}, \"output\": {}}}\n",
                                points.size(), read - points.size(), outside.size(), json_string(output)));
  } else {
    console.summary(fmt::format("Wrote {} to {}{}\n", counted(points.size(), "point"), output,
                                arguments.merge ? fmt::format(", merged from {}", read) : ""));
  }
  return exit_done;
}

}  // namespace

Command export_points_command() {
  using enum PointFormat;
  const auto arguments = std::make_shared<ExportPointsArguments>();
  Command command{"export points",
                  "Write points as GeoJSON, CSV or plain pairs",
                  "tilewright export points caches.json --map everon -o caches.geojson",
                  {arguments->files_argument(),
                   {"-o,--output", "FILE", "Where to write them (standard output)",
                    store(arguments->output, read_text_output)},
                   {"--as", "geojson|xz|csv", "xz is [[x, z]] (csv for a .csv file, else geojson)",
                    choose<PointFormat>(arguments->format, {{"geojson", geojson}, {"xz", xz}, {"csv", csv}})},
                   merge_option(arguments->merge)},
                  [arguments](Console& console) { return export_points(*arguments, console); }};
  arguments->add_options_to(command);
  return command;
}

}  // namespace tilewright
