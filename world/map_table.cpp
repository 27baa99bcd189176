#include "world/map_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/embedded_file.hpp"
#include "core/error.hpp"
#include "core/text/text.hpp"
#include "core/text/users_text.hpp"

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

Northings northings_from(const Members& grid) {
  const std::string edge = grid.has("northing_from") ? lower_case(grid.text("northing_from")) : "south";
  if (edge != "south" && edge != "north")
    throw FormatError(fmt::format(R"("northing_from" must be "south" or "north", not {})", excerpt(edge)));
  return edge == "north" ? Northings::from_north : Northings::from_south;
}

WorldMap world_map_from(const Json& entry) {
  const Members members(entry);
  const std::string name(trimmed(members.text("name")));
  WorldMap map{lower_case(name), members.has("title") ? members.text("title") : name,
               members.has("game") ? members.text("game") : "", members.extent("extent"),
               members.has("up") ? up_axis_from(members.text("up")) : UpAxis::y};
  if (members.has("origin")) map.extent.origin = members.point("origin");
  if (members.has("grid")) map.northings = northings_from(Members(members.any("grid")));
  return map;
}

void warn_of_unknown_members(const std::filesystem::path& file, const Json& document, Reporter& reporter) {
  const std::vector<std::string> known{"name",   "title", "game", "extent",
                                       "origin", "up",    "grid", "grid.northing_from"};
  std::set<std::string> unknown;
  for (const Json& entry : document.is_array() ? document : Json::array({document})) {
    for (const auto& member : entry.items()) unknown.insert(member.key());
    const Json grid = entry.value("grid", Json::object());
    for (const auto& member : grid.items()) unknown.insert("grid." + member.key());
  }
  for (const std::string& name : known) unknown.erase(name);
  for (const std::string& name : unknown) {
    reporter.warn(fmt::format("{}: the member {} is unknown and has no effect. A map may have {}",
                              to_text(file), excerpt(name), fmt::join(known, ", ")));
  }
}

}  // namespace

MapFrame frame_of(const std::optional<WorldMap>& map) {
  if (!map) return {};
  const WorldRect bounds = map->extent.rect();
  return {
      bounds,
      {{bounds.west, map->northings == Northings::from_north ? bounds.north : bounds.south}, map->northings}};
}

Json to_json(const WorldMap& map) {
  Json json{{"name", map.name},
            {"title", map.title},
            {"game", map.game},
            {"extent", to_json(map.extent)},
            {"up", map.up == UpAxis::y ? "y" : "z"}};
  if (map.extent.origin != WorldPoint{}) json["origin"] = to_json(map.extent.origin);
  if (map.northings == Northings::from_north) json["grid"] = {{"northing_from", "north"}};
  return json;
}

WorldMap stored_map_from(const Json& entry) {
  WorldMap map = world_map_from(entry);
  // The first release stored no grid, so a built-in map takes the table's.
  const MapTable table;
  const WorldMap* known = table.find(map.name);
  if (known != nullptr && known->game == map.game && !entry.contains("grid"))
    map.northings = known->northings;
  return map;
}

std::optional<WorldMap> given_or_stored(std::optional<WorldMap> given,
                                        const std::optional<WorldMap>& stored) {
  if (!given) return stored;
  if (stored && given->name == stored->name && given->extent.origin == WorldPoint{} &&
      to_json(given->extent) == to_json(stored->extent)) {
    given->extent.origin = stored->extent.origin;
  }
  return given;
}

MapTable::MapTable() { add(Json::parse(built_in_maps().front().content)); }

MapTable::MapTable(const std::vector<std::filesystem::path>& extra_files, Reporter& reporter) : MapTable() {
  for (const std::filesystem::path& file : extra_files) {
    read_users_json(file, fmt::format("A table of maps looks like {}", example), reporter,
                    [&](const Json& document) {
                      add(document);
                      warn_of_unknown_members(file, document, reporter);
                    });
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

std::optional<WorldMap> chosen_map(const MapChoice& choice, Reporter& reporter) {
  const MapTable table(choice.tables, reporter);
  if (!choice.name && !choice.extent) return std::nullopt;
  WorldMap map;
  if (choice.name) map = table.named(*choice.name);
  if (choice.extent) map.extent = {choice.extent->width, choice.extent->height, map.extent.origin};
  return map;
}

}  // namespace tilewright
