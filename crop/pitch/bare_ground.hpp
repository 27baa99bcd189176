#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "core/units.hpp"

namespace tilewright {

/// A place on the line between two cameras.
struct GroundSpot {
  int from_centre = 0;  ///< In pixels to the right of the first picture's centre.
  int spacing = 0;      ///< The pixels between the patches around it.
  Pixels expected;      ///< Its disparity, roughly.
};

struct BareGround {
  Pixels disparity;
  bool is_seen =
      false;  ///< The spot itself is bare. Otherwise the disparity is that of the ground around it.
  /// How many times larger the second picture shows the ground, if enough of it is bare to tell.
  std::optional<double> magnification;
};

/// The disparity of the ground at a spot, under any tree or roof. The ground is the plane that most patches
/// around the spot lie on and none lie under. The pictures are as for match_patch.
std::optional<BareGround> find_bare_ground(const cv::Mat1b& from, const cv::Mat1b& to,
                                           const GroundSpot& spot);

}  // namespace tilewright
