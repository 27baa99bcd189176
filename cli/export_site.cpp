#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/tile_options.hpp"
#include "cli/values.hpp"

namespace tilewright {

namespace {

ExitCode export_site(const TileJob& job, Console& console) {
  run_export_site(job, console);
  const std::string page = to_text(job.site / viewer_page);
  if (console.wants_json()) {
    Console::answer(Json{{"page", page}});
  } else {
    console.summary("Open " + page + '\n');
  }
  return exit_done;
}

}  // namespace

Command export_site_command() {
  const auto arguments = std::make_shared<TileArguments>();
  Command command{
      "export site",
      "Write the viewer and its overlays beside a site's tiles",
      "tilewright export site site --title Everon --points caches.json",
      {argument("SITE", "A folder that compress or build made", store(arguments->job.site, read_path))},
      [arguments](Console& console) { return export_site(arguments->resolved(), console); }};
  add_viewer_options(command, arguments->job.viewer);
  command.add("Map", map_options(arguments->map));
  return command;
}

}  // namespace tilewright
