#pragma once

#include "capture/simulator/island.hpp"

namespace tilewright {

/// Fills `island.colours`, lit from the north-west.
void paint_island(Island& island, const Landform& land, std::uint64_t seed, int jobs);

}  // namespace tilewright
