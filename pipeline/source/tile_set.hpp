#pragma once

#include "pipeline/folders/work_folder.hpp"
#include "pipeline/source/found_tiles.hpp"
#include "pipeline/source/source_base.hpp"

namespace tilewright {

/// The finest tiles of a finished map: a tree, a site or an archive.
struct TileSetInput : SourceBase {};

TileSetInput open_tile_set(const FoundTiles& found, const CropOptions& options, WorkFolder& work,
                           const Run& run);

}  // namespace tilewright
