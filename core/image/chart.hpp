#pragma once

#include <string>
#include <vector>

#include "core/image/colour.hpp"
#include "core/image/image.hpp"

namespace tilewright {

constexpr Colour chart_background{24, 24, 24};

struct KeyEntry {
  Colour colour;
  std::string meaning;  ///< ASCII only, since OpenCV's font has no other letters.
};

/// Adds scales in metres along the south and east edges of a north-up picture of `ground`, and a key below
/// it. The picture stays in the top left corner.
Image as_chart(const Image& picture, const WorldRect& ground, const std::vector<KeyEntry>& key);

}  // namespace tilewright
