#pragma once

#include "core/reporter.hpp"
#include "crop/balance/balance.hpp"
#include "crop/ortho/shot_library.hpp"

namespace tilewright {

/// Adds a correction for each of `cameras` whose screenshot is new to `balance`, and leaves the others as
/// they are. New screenshots are compared with their neighbours', or with the masters where those are
/// deleted. If all are new, the vignette is fitted too.
Balance measure_exposure(Balance balance, std::span<const TileIndex> cameras, ShotLibrary& shots,
                         const Run& run);

}  // namespace tilewright
