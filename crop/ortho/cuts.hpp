#pragma once

#include <array>

#include "crop/ortho/patch.hpp"

namespace tilewright {

/// A patch, and where it lies among the pixels of the tile that is being put together.
struct PlacedPatch {
  std::shared_ptr<const Patch> patch;  ///< Null if there is none.
  cv::Rect place;
};

/// A tile's four quarters and the twelve around them, by row from the north and then by column.
using PatchGrid = std::array<std::array<PlacedPatch, 4>, 4>;

/// Puts a tile together, with `margin` more pixels on each side.
///
/// Where two patches overlap, the cut between them follows open ground on which they agree, and so goes
/// around buildings. A cut depends on its two patches alone, so the tiles on either side of an edge find the
/// same one.
Image joined_along_cuts(const PatchGrid& grid, int tile_size, int block, int margin, Alpha alpha);

}  // namespace tilewright
