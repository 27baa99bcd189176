#pragma once

#include "core/image/image.hpp"
#include "crop/checks/seams.hpp"

namespace tilewright {

/// The worst that a seam may be.
struct SeamLimits {
  Metres jump{0.4};
  double brightness = 0.03;

  /// A seam's jump or difference in brightness over its limit, whichever is worse. Above 1, it fails.
  [[nodiscard]] double badness(const Seam& seam) const {
    return std::max(seam.jump.value_or(Metres{}) / jump, seam.brightness / brightness);
  }
};

/// Draws a heat map, north up, in which each seam is a diamond between its two tiles. The report must have a
/// seam.
Image draw_seam_map(const SeamReport& report, const SeamLimits& limits);

}  // namespace tilewright
