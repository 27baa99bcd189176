#include "world/map_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/embedded_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace tilewright {

std::span<const EmbeddedFile> built_in_maps();

namespace {

constexpr std::string_view example = R"([{"name": "my_island", "extent": [4096, 4096], "up": "y"}])";
constexpr std::size_t most_maps = 10'000;

UpAxis up_axis_from(const std::string& text) {
  if (lower_case(text) == "y") return UpAxis::y;
  if (lower_case(text) == "z") return UpAxis::z;
  throw FormatError(fmt::format(R"("up" must be "y" or "z", not "{:.20}")", text));
}

}  // namespace

Json to_json(const WorldMap& map) {
  return {{"name", map.name},
          {"title", map.title},
          {"game", map.game},
          {"extent", to_json(map.extent)},
          {"up", map.up == UpAxis::y ? "y" : "z"}};
}

WorldMap world_map_from(const Json& entry) {
  const Members members(entry);
  const std::string name(trimmed(members.text("name")));
  return {lower_case(name), members.has("title") ? members.text("title") : name,
          members.has("game") ? members.text("game") : "", members.extent("extent"),
          members.has("up") ? up_axis_from(members.text("up")) : UpAxis::y};
}

MapTable::MapTable(const std::vector<std::filesystem::path>& extra_files) {
  add(Json::parse(built_in_maps().front().content));
  for (const std::filesystem::path& file : extra_files) {
    read_json_file(file, fmt::format("A table of maps looks like {}", example),
                   [this](const Json& document) { add(document); });
  }
}

void MapTable::add(const Json& document) {
  if (!document.is_array()) return add(Json::array({document}));
  if (document.size() > most_maps)
    throw FormatError("it has more than the limit of " + counted(most_maps, "map"));
  std::size_t number = 0;
  for (const Json& entry : document) {
    ++number;
    try {
      WorldMap map = world_map_from(entry);
      if (map.name.empty()) throw FormatError("\"name\" is empty");
      std::erase_if(maps_, [&](const WorldMap& earlier) { return earlier.name == map.name; });
      maps_.push_back(std::move(map));
    } catch (const FormatError& error) {
      throw FormatError(fmt::format("map {}: {}", number, error.what()));
    }
  }
}

const WorldMap* MapTable::find(std::string_view name) const {
  const auto map = std::ranges::find(maps_, lower_case(name), &WorldMap::name);
  return map == maps_.end() ? nullptr : &*map;
}

const WorldMap& MapTable::named(std::string_view name) const {
  if (const WorldMap* map = find(name)) return *map;

  if (lower_case(name).ends_with(".json"))
    throw Error(to_path(name), "is not the name of a map",
                "Give the file to --maps, and a name in it to --map");
  std::vector<std::string> words;
  for (const WorldMap& map : maps_) words.push_back(map.name);
  for (const WorldMap& map : maps_) words.push_back(map.title);
  std::string suggestion;
  if (const std::optional<std::string> word = closest_word(name, words)) {
    const auto index = static_cast<std::size_t>(std::ranges::find(words, *word) - words.begin());
    suggestion = fmt::format("Did you mean \"{}\"? ", maps_[index % maps_.size()].name);
  }
  throw Error(
      fmt::format("there is no map named \"{}\"", name),
      fmt::format("{}`tilewright maps` lists them. For another, give --extent METRES, or --maps with a "
                  "file such as {}",
                  suggestion, example));
}

std::optional<WorldMap> chosen_map(const MapChoice& choice) {
  const MapTable table(choice.tables);
  if (!choice.name && !choice.extent) return std::nullopt;
  WorldMap map;
  if (choice.name) map = table.named(*choice.name);
  if (choice.extent) map.extent = *choice.extent;
  return map;
}

}  // namespace tilewright
