#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
#include "cli/reports/point_report.hpp"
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

  if (!write_or_print(format_points(points, frame_of(arguments.map), format_for(arguments)),
                      arguments.output))
    return exit_done;
  const std::string output = to_text(arguments.output.value());
  if (console.wants_json()) {
    Console::answer(
        compact_json({count_field("total", points.size()), count_field("merged", read - points.size()),
                      count_field("off_map", outside.size()), Field::text("output", output)}));
  } else {
    console.summary(fmt::format("Wrote {} to {}{}\n", counted(points.size(), "point"), output,
                                arguments.merge ? fmt::format(", merged from {}", read) : ""));
  }
  return exit_done;
}

}  // namespace

Command export_points_command() {
  const auto arguments = std::make_shared<ExportPointsArguments>();
  using enum PointFormat;
  return {
      .name = "export points",
      .summary = "Convert points to GeoJSON, CSV or plain pairs of coordinates",
      .description = R"(
Reads points in any of the supported forms, and writes them in their input order as GeoJSON, CSV or plain
pairs of coordinates.

Each point has the properties `kind`, `name`, `grid` (its grid reference), `on_map` (null without a map) and
`height` if it has one, followed by its other fields. In CSV, a text that a spreadsheet could take for a
formula gets a leading apostrophe.

`--merge` joins each point into the first point of its kind that is near enough. That point gains the fields
that it lacks, and a count named `merged`. Amounts are not added up, because duplicates stand for the same
thing.
)",
      .example = "tilewright export points caches.json --map everon -o caches.geojson",
      .options = joined(
          {group("Options",
                 {arguments->files_argument(),
                  {"-o,--output", "FILE", "The file to write",
                   text_output(arguments->output).by_default("standard output")},
                  {"--as", "geojson|xz|csv", "The format to write. `xz` is a JSON list of `[x, z]` pairs",
                   choose<PointFormat>(arguments->format, {{"geojson", geojson}, {"xz", xz}, {"csv", csv}})
                       .by_default("`csv` for a .csv file, otherwise `geojson`")},
                  merge_option(arguments->merge)}),
           arguments->options()}),
      .json = {{"`total`, `merged`, `off_map`",
                "The numbers of points that were written, that were merged into others, and that are off the "
                "map"},
               {"`output`",
                "The file that was written. Without `--output`, the points themselves are the result"}},
      .run = run_with(arguments, export_points)};
}

}  // namespace tilewright
