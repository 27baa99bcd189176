#pragma once

#include <memory>
#include <span>

#include "crop/relief/coarse/stereo_pair.hpp"

namespace tilewright {

/// A smooth estimate of the ground under trees and buildings, over part of a screenshot.
struct GroundEstimate {
  ScalarField inverse_depths;
  /// The same with the woods left on. It serves where dense matching fails, as on water and in swaying trees.
  ScalarField with_canopy;
  /// 1 near ground that was recognised, and 0 far from any, as on open water. Its lattice is the same.
  ScalarField is_land;
};

/// Combines the coarse matches of a camera's pairs over `area` of its screenshot. Small gaps are bridged, and
/// wide ones, such as water, ease back to level ground. The estimate is best near `focus`. `object_size` is
/// the widest thing to look beneath.
GroundEstimate estimate_ground(std::span<const std::shared_ptr<const StereoPair>> pairs,
                               const cv::Rect2d& area, ShotPoint focus, Pixels pitch, Pixels object_size);

}  // namespace tilewright
