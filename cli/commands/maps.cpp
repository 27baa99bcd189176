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
  const auto choice = std::make_shared<MapChoice>();
  return {"maps",
          "List the known maps and their extents",
          "tilewright maps everon --json",
          {argument("NAME", "One map, in any letter case", store(choice->name, read_text),
                    Option::Kind::optional_argument),
           maps_option(*choice)},
          [choice](Console& console) { return list_maps(*choice, console); }};
}

}  // namespace tilewright
