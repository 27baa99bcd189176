#pragma once

#include "core/reporter.hpp"
#include "crop/balance/balance.hpp"
#include "crop/grid/grid_pictures.hpp"

namespace tilewright {

class ShotLibrary;

/// Adds a correction for each of `cameras` whose screenshot is new to `balance`, and leaves the others as
/// they are. New screenshots are compared with their neighbours', or with the masters where those are
/// deleted. If all are new, the vignette and the tone curve are fitted too.
Balance measure_exposure(Balance balance, std::span<const TileIndex> cameras, ShotLibrary& shots,
                         const Run& run);

/// The same for pictures that meet without overlap. `draw` gives a cell, and throws InputError.
Balance measure_exposure(Balance balance, std::span<const TileIndex> cells, const GridPictures& pictures,
                         const std::function<Image(TileIndex)>& draw, const Run& run);

}  // namespace tilewright
