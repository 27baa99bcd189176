#pragma once

#include "crop/sources/mosaic.hpp"
#include "pipeline/folders/work_folder.hpp"
#include "pipeline/source/found_tiles.hpp"
#include "pipeline/source/source_base.hpp"

namespace tilewright {

/// The finest tiles of a finished map: a tree, a site or an archive.
struct TileSetInput : SourceBase {
  PictureGrid place;
  Mosaic::Settings layout;                 ///< It has no balance, and a cut only if `is_mosaic`.
  std::optional<int> tile_size;            ///< As it was given.
  std::optional<Calibration> calibration;  ///< Set only with --balance, to hold the gains.
};

TileSetInput open_tile_set(const FoundTiles& found, const CropOptions& options, WorkFolder& work, bool force,
                           const Run& run);

/// Solves for the exposures of those `cells` that the calibration lacks, and returns a source that applies
/// them.
TileSetInput balanced(TileSetInput source, std::span<const TileIndex> cells, const Run& run);

/// Measures the steps in brightness between `cells`.
SeamReport seams_of(const TileSetInput& source, std::vector<TileIndex> cells, const Run& run);

}  // namespace tilewright
