#pragma once

#include <span>

#include "compress/tone.hpp"
#include "compress/tone_range.hpp"

namespace tilewright {

/// The levels for --auto-tone, from the ranges of a sample of tiles, or nullopt if none shows land. They
/// stretch the map's range, and make its shadows and whites neutral if those are nearly so. A map's mean
/// colour says nothing of its light, since an island really is green.
std::optional<ToneLevels> auto_levels_for(std::span<const ToneRange> tiles);

}  // namespace tilewright
