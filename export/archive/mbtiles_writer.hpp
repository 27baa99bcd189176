#pragma once

#include "export/archive/tile_set.hpp"

namespace tilewright {

/// Writes an MBTiles 1.3 file. `tiles` is a view, so that identical tiles are stored once.
ArchiveReport write_mbtiles(const TileSet& set, const std::filesystem::path& path, const Run& run);

}  // namespace tilewright
