#pragma once

#include <array>

#include "core/image.hpp"

namespace tilewright {

/// A parent's children in reading order from the north-west. Null where nothing was captured.
using Quarters = std::array<const Image*, 4>;

/// The rounded, alpha-weighted 2x2 mean of the children laid side by side. There must be at least one, and
/// all are squares of one size, which may be odd.
Image merge_quarters(const Quarters& children);

}  // namespace tilewright
