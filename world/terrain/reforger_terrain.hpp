#pragma once

#include <filesystem>

#include "core/bytes.hpp"
#include "world/terrain/heights.hpp"

// Arma Reforger's own terrain: NAME.terr, and its heights in .Data/NAME_<i>.ttile.
namespace tilewright {

/// Whether a file starts as a .terr and a .ttile both do.
bool is_reforger_terrain(ByteView start);

/// Puts a terrain together from its files' bytes. It throws FormatError.
class ReforgerTerrain {
 public:
  static constexpr std::uint64_t most_file_bytes = 64'000'000;
  /// The largest terrain has 16,384 cells a side.
  static constexpr int most_vertices_a_side = 16'385;

  explicit ReforgerTerrain(ByteView terr);

  [[nodiscard]] int tiles() const { return tile_columns_ * tile_rows_; }
  /// Adds the next tile. Tiles are numbered from the south-west, eastward first.
  void add_tile(ByteView ttile);
  /// The files do not say where the terrain lies, so its south-west vertex is put at `origin`.
  Heights finish(WorldPoint origin);

 private:
  Heights heights_;  ///< Its rows run from the south until `finish`.
  int tile_cells_ = 0;
  int tile_columns_ = 0;
  int tile_rows_ = 0;
  int added_ = 0;
  double scale_ = 0;
  double offset_ = 0;
};

/// Reads a .terr and its tiles. Throws FormatError for the .terr, and InputError for a tile.
Heights read_reforger_terrain(const std::filesystem::path& terr, WorldPoint origin);

}  // namespace tilewright
