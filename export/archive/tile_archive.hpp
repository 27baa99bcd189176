#pragma once

#include <functional>

#include <nlohmann/json.hpp>
#include "core/bytes.hpp"
#include "core/json/json.hpp"
#include "core/site/tile_layout.hpp"

namespace tilewright {

/// An MBTiles or PMTiles file, whoever wrote it.
struct TileArchive {
  /// The limit on an archive's tiles. All zooms of the largest map come to fewer.
  static constexpr std::uint64_t most_tiles = 23'000'000;

  std::vector<TileAddress> tiles;  ///< Each tile, numbered as in the file.
  bool counts_rows_from_south = false;
  Json metadata = Json::object();
  /// Reads one tile's bytes, from any thread. Throws InputError.
  std::function<Bytes(TileAddress)> read;
};

/// Whether a file is MBTiles or PMTiles, by its first bytes or else its extension.
bool is_tile_archive(const std::filesystem::path& path);

/// Opens an archive and lists its tiles. Throws InputError.
TileArchive open_tile_archive(const std::filesystem::path& path);

}  // namespace tilewright
