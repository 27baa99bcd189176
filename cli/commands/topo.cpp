#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/topo_options.hpp"
#include "cli/options/values.hpp"
#include "cli/options/viewer_options.hpp"
#include "cli/project/step_command.hpp"
#include "cli/reports/topo_report.hpp"

namespace tilewright {
namespace {

struct TopoArguments : TileArguments {
  TopoOptions topo;
  bool one_shot = false;
};

void refuse_conflicting_options(const TopoArguments& arguments) {
  const TileJob& job = arguments.job;
  if (arguments.topo.is_transparent && job.compress.is_format_given &&
      job.compress.encoding.format == TileFormat::jpg)
    throw UsageError("JPEG has no transparency, so --transparent needs --format png, webp or avif");
  if (arguments.one_shot && (job.work || job.shard))
    throw UsageError("--one-shot keeps no work folder, so --work and --shard do not go with it");
}

ExitCode topo(TopoArguments& arguments, Console& console) {
  refuse_conflicting_options(arguments);
  TileJob job = arguments.resolved(console);
  if (!arguments.one_shot) job.work = topo_work_folder(job);
  print_topo_report(run_topo(job, arguments.topo, console.run()), job, console);
  return exit_done;
}

Options options_of_topo(TopoArguments& arguments) {
  TileJob& job = arguments.job;
  const Options own = group(
      "Running",
      {argument("SITE", "The folder of the site, which may be new", store(job.site, read_path)),
       {"--work", "DIR", "The site's work folder, in which the layer keeps its record of what is up to date",
        store(job.work, read_path).by_default("SITE.work")},
       flag("--one-shot", "Keep no work folder. Every run then draws every tile again", arguments.one_shot),
       shard_option(job.shard)});
  Options options = joined(
      {own, topo_options(arguments.topo), layer_options(job.layer), rebuild_options(job.policy),
       group("Rebuilding", {flag("--prune", "Allow the map to replace a layer of imagery of the same name",
                                 job.crop.prune)}),
       viewer_options(job.viewer), group("Viewer", {archive_option(job.archive)}),
       topo_appearance_options(job), group("Running", map_options(arguments.map))});
  const auto reword = [&](const char* name, const char* help) {
    std::ranges::find(options, name, &Option::long_name)->help = help;
  };
  reword("--force", "Draw every tile again, even if it is up to date");
  reword("--dry-run", "Count what would be drawn, and change nothing");
  Binding& heights = std::ranges::find(options, "--heights", &Option::long_name)->binding;
  heights = heights.required();
  return with_first("Most used",
                    {"--heights", "--features", "--map", "--extent", "--resolution", "--contours",
                     "--transparent", "--layer"},
                    options);
}

}  // namespace

StepCommand topo_step() {
  const auto arguments = std::make_shared<TopoArguments>();
  return {"topo", options_of_topo(*arguments), &arguments->job, [arguments](Console& console) {
            refuse_conflicting_options(*arguments);
            const TileJob& job = arguments->resolved(console);
            const TopoReport report = run_topo(job, arguments->topo, console.run());
            return StepResult{to_text(topo_report_json(report, job)), topo_report_rows(report, job)};
          }};
}

Command topo_command() {
  const auto arguments = std::make_shared<TopoArguments>();
  return {
      .name = "topo",
      .summary = "Draw a topographic map from heights, roads and buildings",
      .description = R"(
Draws a topographic map into SITE from the terrain's heights, and from any roads, buildings and forests that you
give it. It needs no screenshots. In a new folder it makes the whole site, and in a site with imagery it adds the
layer `topo`. When you run it again, it writes only the tiles that have changed.

The map has shaded hills, the sea and its depth, numbered contours and the heights of peaks. Each level is drawn
for its own scale. Without `--map` or `--extent`, it covers the site's map, or else the ground that the heights do.
`--styles` changes the colours, widths and dashes of the features and contours.
)",
      .example = "tilewright topo topo-site --heights shots/heights.asc --features shots/features.geojson",
      .options = options_of_topo(*arguments),
      .json = topo_report_members(),
      .exit_codes = {{exit_faults_found, "With `--strict`, a point is off the map"}},
      .run = run_with(arguments, topo)};
}

}  // namespace tilewright
