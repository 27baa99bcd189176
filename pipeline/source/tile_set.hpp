#pragma once

#include "pipeline/source/found_tiles.hpp"
#include "pipeline/source/source_base.hpp"
#include "pipeline/work_folder.hpp"

namespace tilewright {

/// The finest tiles of a finished map: a tree, a site or an archive.
struct TileSetInput : SourceBase {};

TileSetInput open_tile_set(const FoundTiles& found, const CropOptions& options, WorkFolder& work,
                           const Run& run);

}  // namespace tilewright
