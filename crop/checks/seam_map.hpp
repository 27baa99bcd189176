#pragma once

#include "core/image/image.hpp"
#include "crop/checks/seams.hpp"

namespace tilewright {

/// The worst that a seam may be.
struct SeamLimits {
  Metres jump{0.4};
  double brightness = 0.03;

  /// Above 1 is past a limit.
  [[nodiscard]] double badness(const Seam& seam) const {
    return std::max(seam.jump.value_or(Metres{}) / jump, seam.brightness / brightness);
  }
};

/// A heat map, north up, in which each seam is a diamond between its two tiles. There must be a seam.
Image draw_seam_map(const SeamReport& report, const SeamLimits& limits);

}  // namespace tilewright
