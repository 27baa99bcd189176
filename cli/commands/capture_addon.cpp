#include <nlohmann/json.hpp>

#include "capture/addon_files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"

namespace tilewright {

Command capture_addon_command() {
  const auto folder = std::make_shared<std::filesystem::path>();
  return {"capture addon",
          "Write out the addon for Arma Reforger's Workbench",
          "tilewright capture addon Tilewright",
          {argument("DIR", "The addon's folder", store(*folder, read_path))},
          [folder](Console& console) {
            const std::string project = to_text(write_addon(*folder));
            if (console.wants_json()) {
              Console::answer(Json{{"project", project}});
            } else {
              console.summary(
                  "Open " + project +
                  " in Workbench. The addon has not been run in the game, so start with a --test plan.\n");
            }
            return exit_done;
          }};
}

}  // namespace tilewright
