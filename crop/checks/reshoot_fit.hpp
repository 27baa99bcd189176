#pragma once

#include "crop/ortho/earlier_masters.hpp"
#include "crop/shot_set.hpp"

namespace tilewright {

/// Whether a screenshot fails to show the ground of every tile in `others`. The camera's own tile is taken
/// from its master, and the rest from their screenshots where those are on disk. Returns false if no tile has
/// texture to compare, or if the screenshot cannot be read.
bool fits_none_of(const Capture& capture, Pixels pitch, const EarlierMasters& masters, TileIndex camera,
                  const std::vector<TileIndex>& others);

}  // namespace tilewright
