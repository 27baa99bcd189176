#pragma once

#include "export/archive/tile_set.hpp"

namespace tilewright {

/// Fills `file` with a clustered archive in which identical tiles are stored once. The caller finishes it.
ArchiveReport write_pmtiles(const TileSet& set, StagedFile& file, const Run& run);

}  // namespace tilewright
