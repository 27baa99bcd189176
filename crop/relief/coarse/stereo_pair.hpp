#pragma once

// crop/relief/coarse/ matches two screenshots in large windows, over every depth that ground can have. That
// gives the dense matcher what it starts from. Start with StereoPair, below.

#include <optional>

#include "crop/relief/coarse/colour_shift.hpp"
#include "crop/relief/shot_features.hpp"

namespace tilewright {

/// The range of inverse depths that matching searches: ground from 0.7 to 1.47 altitudes below the camera.
constexpr double min_inverse_depth = 0.68;
constexpr double max_inverse_depth = 1.44;

/// How a partner's screenshot relates to the own one. Positions are in the own screenshot.
struct StereoPair {
  cv::Point steps;  ///< Where the partner stands, east and south. One of the two is 0.
  Pixels pitch;
  double rise = 0;  ///< How much higher the partner is, as a share of the altitude.
  ColourShift colours;
  ScalarField inverse_depths;  ///< Smoothed over about a tenth of a tile.
  cv::Mat1b is_matched;        ///< Clear where `inverse_depths` is only interpolated.
  cv::Mat1b is_seen;           ///< Set where the partner's screenshot covers the ground.

  /// Where the partner sees the ground that the own camera sees at `own` with this inverse depth.
  [[nodiscard]] ShotPoint in_partner(ShotPoint own, double inverse_depth) const {
    return (own - cv::Point2d(steps) * pitch.value * inverse_depth) / (1 + rise * inverse_depth);
  }
};

/// Matches `area` of a screenshot against a partner at an unknown height. Returns nullopt if no ground is
/// recognised.
std::optional<StereoPair> match_pair(const ShotFeatures& own, const cv::Rect2d& area,
                                     const ShotFeatures& partner, cv::Point steps, Pixels pitch);

}  // namespace tilewright
