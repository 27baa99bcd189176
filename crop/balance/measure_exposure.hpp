#pragma once

#include "core/reporter.hpp"
#include "crop/balance/balance.hpp"
#include "crop/ortho/shot_library.hpp"

namespace tilewright {

/// Gives each of `cameras` whose screenshot is new to `balance` its light, and leaves all others as they are.
/// New ones are compared with their neighbours' screenshots, or where those are gone, with their masters.
/// If all are new, the vignette is found too.
Balance measure_exposure(Balance balance, std::span<const TileIndex> cameras, ShotLibrary& shots,
                         const Run& run);

}  // namespace tilewright
