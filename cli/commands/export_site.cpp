#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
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

  const std::filesystem::path site = arguments.output.value_or(job.site);
  if (console.wants_json()) {
    Console::answer(Json{{"page", to_text(site / viewer_page)}});
  } else {
    console.summary(how_to_open(site, read_manifest(site).is_archived) + '\n');
  }
  return exit_done;
}

}  // namespace

Command export_site_command() {
  const auto arguments = std::make_shared<ExportSiteArguments>();
  Command command{
      "export site",
      "Write the viewer and its overlays beside a site's tiles",
      "tilewright export site site --title Everon --points caches.json",
      {argument("SITE", "A folder that compress or build made", store(arguments->job.site, read_path)),
       archive_option(arguments->job.archive),
       flag("--force", "For scripts that give it to every stage; the page is always made again",
            arguments->job.policy.force),
       {"-o,--output", "DIR", "Put the archived site here, and leave SITE as it is",
        store(arguments->output, read_path)}},
      [arguments](Console& console) { return export_site(*arguments, console); }};
  add_viewer_options(command, arguments->job.viewer);
  command.add("Map", map_options(arguments->map));
  return command;
}

}  // namespace tilewright
