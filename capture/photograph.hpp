#pragma once

#include "capture/island.hpp"
#include "capture/simulation.hpp"
#include "core/image.hpp"

namespace tilewright {

/// What a perspective camera that looks straight down sees, north up.
Image photograph(const Island& island, const Simulation& settings, CameraPosition position);

}  // namespace tilewright
