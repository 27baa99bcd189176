#pragma once

#include "capture/simulator/island.hpp"
#include "capture/simulator/simulation.hpp"
#include "capture/simulator/solid_drawing.hpp"
#include "core/image/image.hpp"

namespace tilewright {

/// The map from straight above, with round(pitch) pixels a step. Only a solid island has heights and kinds.
Sight true_sight(const Simulation& settings, const Island& island);

Image colours_picture(const Sight& sight);
/// Black for the ground, red for a building and green for a tree.
Image kinds_picture(const Sight& sight);
/// Heights in the Terrarium encoding: metres = 256 red + green + blue / 256 - 32768.
Image heights_picture(const Sight& sight);

}  // namespace tilewright
