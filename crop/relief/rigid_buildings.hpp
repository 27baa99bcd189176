#pragma once

#include "crop/relief/pair_match.hpp"

namespace tilewright {

/// Gives each building one height above the ground. A roof is often blank and each camera sees other walls,
/// so matching alone gives it many heights, which would bend its edges. Occluded areas too large for a
/// building, such as woods in the wind, are smoothed.
void keep_buildings_rigid(InverseDepthMap& found, Pixels pitch);

}  // namespace tilewright
