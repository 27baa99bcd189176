#pragma once

#include "crop/relief/relief.hpp"

namespace tilewright {

/// Pixels that were drawn from straight above.
struct Projected {
  Image colours;
  cv::Mat1b is_shown;  ///< Clear where the ground lies outside the screenshot, whose edge is then repeated.
};

/// Draws the ground at `pixels`, which are in pitches from the camera. What a roof or a crown hides comes
/// from a partner that sees it, or else is continued from the ground beyond.
Projected project(const MatchedView& view, const Lattice& pixels, Pixels pitch);

}  // namespace tilewright
