#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "core/digest.hpp"
#include "core/shots/screenshot_name.hpp"
#include "core/site/tile_layout.hpp"
#include "core/tiles/tile_grid.hpp"
#include "world/map_table.hpp"

namespace tilewright {

/// work.json: what crop and lod were told, so that later stages need not be told again.
struct WorkState {
  static constexpr int format_version = 1;

  Digest recipe;                   ///< Of the LOD 0 masters.
  std::set<Digest> older_recipes;  ///< Of those only copies that an earlier release made.
  TileGrid grid;
  /// The rectangle around the LOD 0 tiles, damaged ones included. Masters outside it are kept but not used.
  TileRange tiles;
  std::optional<WorldMap> map;
  std::optional<int> levels;
  /// If the masters have surfaces, their depth at a scale of 1.
  std::optional<Metres> altitude;
  /// How many LOD 0 masters crop left. Nothing until it has finished once.
  std::optional<int> lod0_tiles;
  /// Absolute. The tile tree that is the source, and the folders that screenshots were deleted from.
  std::optional<std::filesystem::path> tree;
  std::set<std::filesystem::path> deleted_from;

  /// What the source covers, if its outer tiles may reach further.
  std::optional<WorldRect> ground;
  bool has_region = false;
  /// That of a source which is itself a site.
  std::optional<Colour> background;
  /// The pictures of a mosaic. No one master stands for a picture there, so only this shows that one is gone.
  std::set<NamedPosition> mosaic_pictures;

  [[nodiscard]] WorldRect bounds() const;
  /// Where the page opens, if that is less than the bounds.
  [[nodiscard]] std::optional<WorldRect> view() const;
  [[nodiscard]] TileLayout xyz_layout() const;
  /// The tiles that the xyz layout counts from. A map's stay put as its capture grows.
  [[nodiscard]] TileRange xyz_base() const { return map ? grid.cells_of(map->extent) : tiles; }
};

/// Throws InputError if it is missing or damaged, and Error if a later release wrote it.
WorkState read_work_state(const std::filesystem::path& path);
void write_work_state(const std::filesystem::path& path, const WorkState& state);

/// Throws Error if a map has more cells than the limit.
void check_map_span(const WorkState& state);

}  // namespace tilewright
