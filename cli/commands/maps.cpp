#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "core/text/printable.hpp"

namespace tilewright {
namespace {

std::string table_of(const std::vector<WorldMap>& maps) {
  constexpr std::string_view row = "{:<15} {:<14} {:<3} {:<14} {}\n";
  std::string text = fmt::format(row, "NAME", "EXTENT (m)", "UP", "GAME", "TITLE");
  for (const WorldMap& map : maps) {
    text += fmt::format(row, printable(map.name),
                        fmt::format("{}x{}", map.extent.width.value, map.extent.height.value),
                        map.up == UpAxis::y ? "y" : "z", printable(map.game), printable(map.title));
  }
  return text;
}

ExitCode list_maps(const MapChoice& choice, Console& console) {
  const MapTable table(choice.tables, console);
  const std::vector<WorldMap> maps = choice.name ? std::vector{table.named(*choice.name)} : table.all();
  if (!console.wants_json()) {
    Console::answer(table_of(maps));
    return exit_done;
  }
  Json list = Json::array();
  for (const WorldMap& map : maps) list.push_back(to_json(map));
  Console::answer(choice.name ? list.front() : list);
  return exit_done;
}

}  // namespace

Command maps_command() {
  const auto arguments = std::make_shared<MapChoice>();
  return {
      .name = "maps",
      .summary = "List the known maps and their sizes",
      .description = R"(
Lists the maps that `--map` accepts, with the size of each and the axis that its game uses for height. With
NAME, it shows only that map.

Arma Reforger's maps are `everon`, `arland` and `kolguyev`. The others have their internal names, so `eden`,
`chernarus` and `takistan` are Arma 2 worlds. `enoch` is Arma 3's Livonia and `enoch_dayz` is DayZ's, and
the two differ in which axis is up. The sizes of the Arma 2 community maps are the play areas of the Wasp
Warfare mission, which may differ from the sizes of the terrains.

A file for `--maps` has the same form as the result of `maps --json`. Only `name` and `extent` are required,
and an entry replaces a known map of the same name.
)",
      .example = "tilewright maps everon --json",
      .options = group("Options", {{"NAME", "", "The name of one map, in any letter case",
                                    store(arguments->name, read_text), Option::Kind::argument},
                                   maps_option(*arguments)}),
      .json =
          {{"`name`, `title`, `game`",
            "What the map is called, and its game. The result is a list of maps, or with NAME a single map"},
           {"`extent`", "The width and the height in metres"},
           {"`up`", "The axis that is the height in the game's files: `y` (the default) or `z`"},
           {"`origin`", "The `[x, z]` of the map's south-west corner, if that is not 0,0"},
           {"`grid`", "`{\"northing_from\": \"north\"}` if the map's grid references count from the north"}},
      .run = run_with(arguments, list_maps)};
}

}  // namespace tilewright
