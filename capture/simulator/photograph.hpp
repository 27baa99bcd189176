#pragma once

#include "capture/simulator/island.hpp"
#include "capture/simulator/simulation.hpp"
#include "core/image/image.hpp"

namespace tilewright {

/// What a perspective camera that looks straight down sees, north up.
/// Another `take` has other grain, waves and exposure.
Image photograph(const Island& island, const Simulation& settings, CameraPosition position, int take = 0);

/// The height of the camera over `spot`, in metres above the sea.
double camera_height(const Island& island, const Simulation& settings, Spot spot);

}  // namespace tilewright
