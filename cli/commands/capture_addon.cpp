#include <nlohmann/json.hpp>

#include "capture/addon_files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"

namespace tilewright {
namespace {

ExitCode capture_addon(const std::filesystem::path& folder, Console& console) {
  const std::string project = to_text(write_addon(folder));
  console.summary("Open " + project +
                      " in Workbench. The addon has not been run in the game, so start with a --test plan.\n",
                  Json{{"project", project}});
  return exit_done;
}

}  // namespace

Command capture_addon_command() {
  const auto arguments = std::make_shared<std::filesystem::path>();
  return {.name = "capture addon",
          .summary = "Write the addon that takes screenshots in Arma Reforger's Workbench",
          .description = R"(
Writes the addon for Arma Reforger's Workbench into DIR. The addon follows a plan to take the screenshots,
at noon and in clear weather. It also exports the terrain's heights, the map's points, and the vectors and
the shaded background of the game's own map. It has not been run in the game, so start with a trial from
`capture plan --test`.

If you run this command again, it replaces the addon's scripts and keeps your `addon.gproj`.
)",
          .example = "tilewright capture addon Tilewright",
          .options = group("Arguments", {argument("DIR", "The folder in which to write the addon",
                                                  store(*arguments, read_path))}),
          .json = {{"`project`", "The path of the project file to open in Workbench"}},
          .run = run_with(arguments, capture_addon)};
}

}  // namespace tilewright
