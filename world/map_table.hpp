#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/json.hpp"
#include "core/units.hpp"

namespace tilewright {

/// Which of a game's three coordinates is the height.
enum class UpAxis { y, z };

struct WorldMap {
  std::string name;  ///< In lower case.
  std::string title;
  std::string game;
  Extent extent;
  UpAxis up = UpAxis::y;
};

inline std::optional<WorldRect> rect_of(const std::optional<WorldMap>& map) {
  return map ? std::optional(map->extent.rect()) : std::nullopt;
}

inline std::optional<Extent> extent_of(const std::optional<WorldMap>& map) {
  return map ? std::optional(map->extent) : std::nullopt;
}

inline std::string title_of(const std::optional<WorldMap>& map) {
  return map && !map->title.empty() ? map->title : "Map";
}

Json to_json(const WorldMap& map);
WorldMap world_map_from(const Json& entry);

/// The maps of world/maps.json, and the user's. A later entry replaces an earlier one of the same name.
class MapTable {
 public:
  explicit MapTable(const std::vector<std::filesystem::path>& extra_files = {});

  [[nodiscard]] const std::vector<WorldMap>& all() const { return maps_; }

  /// In any letter case. Null if there is none.
  [[nodiscard]] const WorldMap* find(std::string_view name) const;
  /// Throws an Error that suggests a name and says how to add a map.
  [[nodiscard]] const WorldMap& named(std::string_view name) const;

 private:
  void add(const Json& document);

  std::vector<WorldMap> maps_;
};

/// How a command line names a map.
struct MapChoice {
  std::optional<std::string> name;
  std::optional<Extent> extent;  ///< Replaces the named map's, or stands alone.
  std::vector<std::filesystem::path> tables;
};

std::optional<WorldMap> chosen_map(const MapChoice& choice);

}  // namespace tilewright
