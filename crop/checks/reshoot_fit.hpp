#pragma once

#include "crop/ortho/earlier_masters.hpp"
#include "crop/shot_set.hpp"

namespace tilewright {

/// Whether a screenshot shows other ground than `others` say that it should. Each of those tiles is known by
/// its master, or by its screenshot if that is on disk and is not the one in question. False if none of them
/// has texture that the screenshot could show, or if it cannot be read.
bool fits_none_of(const Capture& capture, Pixels pitch, const EarlierMasters& masters, TileIndex camera,
                  const std::vector<TileIndex>& others);

}  // namespace tilewright
