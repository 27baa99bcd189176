#pragma once

#include <functional>

#include <nlohmann/json.hpp>
#include "core/bytes.hpp"
#include "core/json/json.hpp"
#include "core/site/tile_layout.hpp"

namespace tilewright {

/// An MBTiles or PMTiles file, whoever wrote it.
struct TileArchive {
  /// All zooms of the largest map come to less.
  static constexpr std::uint64_t most_tiles = 23'000'000;

  std::vector<TileAddress> tiles;  ///< With the numbers that the file gives them.
  bool counts_rows_from_south = false;
  Json metadata = Json::object();
  /// Any thread may call it. Throws InputError.
  std::function<Bytes(TileAddress)> read;
};

/// By the file's first bytes, or else its extension.
bool is_tile_archive(const std::filesystem::path& path);

/// Throws InputError.
TileArchive open_tile_archive(const std::filesystem::path& path);

}  // namespace tilewright
