#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/image/colour.hpp"
#include "core/json/json.hpp"
#include "core/site/site_files.hpp"
#include "core/site/tile_layout.hpp"
#include "export/site/site_layers.hpp"
#include "world/map_table.hpp"

// export/site/ describes, checks and serves a finished site. Start with Manifest, which is its map.json.
namespace tilewright {

/// The columns that have a tile, by row, in the numbers of the tiles' paths.
using LevelCoverage = std::map<int, std::set<int>>;

/// map.json: all that a viewer needs to place a site's tiles.
struct Manifest {
  static constexpr const char* archive_name = "tiles.pmtiles";

  Layout layout{};
  std::string format;
  TileGrid grid;
  int levels = 0;
  WorldRect bounds;
  Colour background{};
  std::optional<WorldPoint> xyz_origin;
  std::optional<WorldMap> map;
  /// Which tiles exist, indexed by the level's number in the paths. Empty if map.json does not say.
  std::vector<LevelCoverage> coverage;
  /// The tiles are in tiles.pmtiles instead of files of their own.
  bool is_archived = false;
  /// Where the page opens, if only a part of the bounds was built.
  std::optional<WorldRect> view;
  /// The tiles have alpha, and lie over another layer.
  bool is_transparent = false;
  /// The height between contours at LOD 0. Only a topographic layer has it.
  std::optional<Metres> contour_interval;
  /// A topographic layer's symbols, as JSON that only the page reads.
  std::string legend;
  SiteLayers layers;

  [[nodiscard]] std::vector<TileAddress> tiles() const;
  void add(TileAddress tile);
  [[nodiscard]] std::string path_of(TileAddress tile) const { return tile_path(layout, tile, format); }
  [[nodiscard]] int lod_of(TileAddress tile) const {
    return layout == Layout::xyz ? levels - 1 - tile.level : tile.level;
  }
  [[nodiscard]] WorldRect ground_of(TileAddress tile) const;
};

Json to_json(const Manifest& manifest);
std::string to_text(const Manifest& manifest);
/// The page's copy of map.json, in which each named layer that can be read has its own as `manifest`.
Json to_page_json(const Manifest& manifest, const std::filesystem::path& site);

/// Reads a site's map.json. Throws InputError if it is missing or damaged, and Error if a later release wrote
/// it.
Manifest read_manifest(const std::filesystem::path& site);
/// Like read_manifest, but a map.json that is missing, damaged or another tool's gives nullopt.
std::optional<Manifest> manifest_if_valid(const std::filesystem::path& site);

/// Where a map.json puts LOD 0. One that was written by hand for a tile tree may lack either member.
struct ManifestPlace {
  std::optional<Metres> step;
  std::optional<WorldPoint> origin;
};

/// Reads only the place from the map.json in `folder`. Throws InputError if that is damaged.
ManifestPlace read_manifest_place(const std::filesystem::path& folder);

/// Whether a site's map.json holds anything that writing `as_read` would not give back.
bool is_manifest_edited(const std::filesystem::path& site, const std::optional<Manifest>& as_read);

}  // namespace tilewright
