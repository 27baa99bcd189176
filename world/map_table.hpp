#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/json/json.hpp"
#include "core/reporter.hpp"
#include "core/units.hpp"
#include "world/grid_reference.hpp"

// world/ knows a game's world apart from its pictures. Start with this table of maps, point.hpp and zone.hpp.
// read/ reads points and zones from users' files, terrain/ reads heights, and rules/ has the games' own
// rules.
namespace tilewright {

/// Which of a game's three coordinates is the height.
enum class UpAxis { y, z };

struct WorldMap {
  std::string name;  ///< The name for --map, in lower case.
  std::string title;
  std::string game;
  Extent extent;
  UpAxis up = UpAxis::y;
  Northings northings = Northings::from_south;
};

/// What gives a point its `grid` and `on_map`.
struct MapFrame {
  std::optional<WorldRect> bounds;
  ReferenceGrid grid;
};

MapFrame frame_of(const std::optional<WorldMap>& map);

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
/// Reads the map of a site or a work folder. Throws FormatError.
WorldMap stored_map_from(const Json& entry);

/// The map for a later stage: `given` if there is one, and else what an earlier stage stored. The same size
/// given again keeps the stored origin, since --extent cannot state one.
std::optional<WorldMap> given_or_stored(std::optional<WorldMap> given, const std::optional<WorldMap>& stored);

/// The maps of world/maps.json, and the user's. A later entry replaces an earlier one of the same name.
class MapTable {
 public:
  MapTable();
  /// Adds the maps of the user's files, and warns of members that it does not know.
  MapTable(const std::vector<std::filesystem::path>& extra_files, Reporter& reporter);

  [[nodiscard]] const std::vector<WorldMap>& all() const { return maps_; }

  /// The map of this name in any letter case, or null if there is none.
  [[nodiscard]] const WorldMap* find(std::string_view name) const;
  /// Like find, but an unknown name throws an Error that suggests another and says how to add a map.
  [[nodiscard]] const WorldMap& named(std::string_view name) const;

 private:
  void add(const Json& document);

  std::vector<WorldMap> maps_;
};

/// How a command line names a map.
struct MapChoice {
  std::optional<std::string> name;
  std::optional<Extent> extent;  ///< Replaces the named map's extent, or stands alone.
  std::vector<std::filesystem::path> tables;
};

std::optional<WorldMap> chosen_map(const MapChoice& choice, Reporter& reporter);

}  // namespace tilewright
