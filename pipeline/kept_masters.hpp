#pragma once

#include <vector>

#include "pipeline/input.hpp"

namespace tilewright {

/// The LOD 0 masters that the input cannot make again.
struct KeptMasters {
  std::vector<TileIndex> marked;    ///< Their screenshots were deleted by --delete-screenshots.
  std::vector<TileIndex> orphaned;  ///< Their inputs went some other way.
  std::vector<TileIndex> pruned;
  std::vector<TileIndex> filled;    ///< Made from their neighbours, with these settings.
  std::vector<TileIndex> outdated;  ///< Left from other settings; their inputs now make other tiles.
};

/// Decides what to keep and what to drop, and changes nothing. Throws Error if going on would lose a picture:
/// when a master that is the only copy does not fit the settings, is damaged, or is missing.
KeptMasters sort_out_masters(const Input& input, WorkFolder& work, const CropOptions& options);

}  // namespace tilewright
