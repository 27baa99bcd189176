#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/options/viewer_options.hpp"
#include "cli/project/step_command.hpp"
#include "cli/reports/tile_report.hpp"

namespace tilewright {
namespace {

struct ExportSiteArguments : TileArguments {
  std::optional<std::filesystem::path> output;
};

ExitCode export_site(ExportSiteArguments& arguments, Console& console) {
  const TileJob& job = arguments.resolved(console);
  if (arguments.output && !job.archive) throw UsageError("--output goes only with --archive");
  run_export_site(job, arguments.output, console.run());

  const std::filesystem::path site =
      arguments.output.value_or(job.archive ? place_imagery(job.site, {}).site : job.site);
  console.summary(how_to_open(site, job.archive || read_manifest(site).is_archived) + '\n',
                  Json{{"page", to_text(site / viewer_page)}});
  return exit_done;
}

}  // namespace

StepCommand page_step() {
  const auto arguments = std::make_shared<TileArguments>();
  return {"page", viewer_options(arguments->job.viewer), &arguments->job, [arguments](Console& console) {
            run_export_site(arguments->resolved(console), std::nullopt, console.run());
            return StepResult{"{}"};
          }};
}

Command export_site_command() {
  const auto arguments = std::make_shared<ExportSiteArguments>();
  TileJob& job = arguments->job;
  return {
      .name = "export site",
      .summary = "Add the viewer and its overlays to a site: the last stage of build",
      .description = R"(
Writes the viewer, which is the web page that shows the map, beside the tiles in SITE. It also writes the
overlays: the points, zones and other shapes that are drawn over the tiles. This is the last stage of
`build`.

Each run writes the overlays that it is given and removes earlier ones, with a warning, so give all of them
every time. With `--heights`, the page shows the altitude, and the zone markers stand on the terrain.

With a map, the page also has the map's boundary, its paradrop areas and its town area. The last two start
switched off, except on Arma 2 maps. Without a map, a point counts as on the map if it is inside the
captured area.
)",
      .example = "tilewright export site site --title Everon --points caches.json",
      .options = joined(
          {group(
               "Options",
               {site_argument(job.site), archive_option(job.archive),
                homonym({"-o,--output", "DIR",
                         "With `--archive`, write the archived site to this folder, and leave SITE unchanged",
                         store(arguments->output, read_path).as(PathRole::output)}),
                flag("--force", "Has no effect. It is accepted so that a script can pass it to every stage",
                     job.policy.force)}),
           map_options(arguments->map), viewer_options(job.viewer)}),
      .json = {{"`page`", "The path of the page"}},
      .exit_codes = {{exit_faults_found, "With `--strict`, a point is off the map"}},
      .run = run_with(arguments, export_site)};
}

}  // namespace tilewright
