#include <nlohmann/json.hpp>

#include "capture/addon_files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "core/io/file_writer.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

fs::path folder_among_addons() {
  const std::optional<fs::path> workbench = find_workbench_folder();
  if (!workbench) {
    throw UsageError(
        "DIR is required, since your documents have no folder \"My Games/ArmaReforgerWorkbench\". Start "
        "Workbench once, or name a folder. See `tilewright capture addon --help`.");
  }
  // The addon reads its plan from here, and the guide's next step is to go there.
  make_folder(*workbench / "profile" / "tilewright");
  return *workbench / "addons" / "Tilewright";
}

ExitCode capture_addon(const std::optional<fs::path>& folder, Console& console) {
  const std::string project = to_text(write_addon(folder ? *folder : folder_among_addons()));
  console.summary("Open " + project +
                      " in Workbench. The addon has not been run in the game, so start with a --test plan.\n",
                  Json{{"project", project}});
  return exit_done;
}

}  // namespace

Command capture_addon_command() {
  const auto arguments = std::make_shared<std::optional<fs::path>>();
  Option folder =
      argument("DIR", "The folder in which to write the addon",
               store(*arguments, read_path).by_default("`addons/Tilewright` in Workbench's folder"));
  folder.binding.is_required = false;
  return {.name = "capture addon",
          .summary = "Write the addon that takes screenshots in Arma Reforger's Workbench",
          .description = R"(
Writes the addon for Arma Reforger's Workbench into DIR. The addon follows a plan to take the screenshots,
at noon and in clear weather. It also exports the terrain's heights, the map's points, and the vectors and
the shaded background of the game's own map. It has not been run in the game, so start with a trial from
`capture plan --test`.

Without DIR, it looks for Workbench's folder, `My Games/ArmaReforgerWorkbench`, in your documents, also
where OneDrive has moved them. It then makes `profile/tilewright` there too, for the plan and the screenshots.

If you run this command again, it replaces the addon's scripts and keeps your `addon.gproj`.
)",
          .example = "tilewright capture addon Tilewright",
          .options = group("Arguments", {folder}),
          .json = {{"`project`", "The path of the project file to open in Workbench"}},
          .run = run_with(arguments, capture_addon)};
}

}  // namespace tilewright
