#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/viewer_options.hpp"
#include "export/index/front_page.hpp"

namespace tilewright {
namespace {

struct ExportIndexArguments : FrontPageSettings {
  std::filesystem::path folder;
};

ExitCode export_index(const ExportIndexArguments& arguments, Console& console) {
  const std::vector<ListedMap> maps = write_front_page(arguments.folder, arguments, console.run());

  const std::string page = to_text(arguments.folder / viewer_page);
  Json json{{"page", page}, {"maps", Json::array()}};
  for (const ListedMap& map : maps) json["maps"].push_back({{"folder", map.folder}, {"title", map.title}});
  console.summary(fmt::format("Wrote {} with {}\n", page, counted(maps.size(), "map")), json);
  return exit_done;
}

}  // namespace

Command export_index_command() {
  const auto arguments = std::make_shared<ExportIndexArguments>();
  return {.name = "export index",
          .summary = "Write a front page for a folder of maps",
          .description = R"(
Writes `index.html` into DIR, with the thumbnail, title and description of each site in DIR's folders. Each
map's page gets a link back to it, which stays when the map is built again.

Run it again after you add, remove or change a map. It never replaces an `index.html` that you wrote or
edited. The options below are for the front page itself; each map keeps those of its own build.
)",
          .example = "tilewright export index . --title \"Our maps\"",
          .options = group(
              "Options",
              joined({{argument("DIR", "The folder that holds the maps' folders",
                                store(arguments->folder, read_path).as(PathRole::site)),
                       {"--title", "TEXT", "The front page's title", store(arguments->title, read_text)}},
                      branding_options(arguments->branding)})),
          .json = {{"`page`", "The path of the front page"},
                   {"`maps`", "The `folder` and the `title` of each map on it"}},
          .run = run_with(arguments, export_index)};
}

}  // namespace tilewright
