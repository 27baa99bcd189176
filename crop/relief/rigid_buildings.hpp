#pragma once

#include "crop/relief/pair_match.hpp"

namespace tilewright {

/// A roof is often blank, and each camera sees other walls, so matching gives a building many heights, which
/// would bend its edges. This gives each building one height above the ground, and the ground around it takes
/// up the difference. Broken areas too large for a building, such as woods in the wind, are smoothed.
void keep_buildings_rigid(InverseDepthMap& found, Pixels pitch);

}  // namespace tilewright
