#pragma once

#include <span>

#include "crop/relief/shot_features.hpp"

namespace tilewright {

/// What must be added to a partner's logarithmic colours to give the own screenshot's. It takes up exposure,
/// colour cast, vignette and the engine's tone curve.
struct ColourShift {
  cv::Vec3f offsets;
  float per_unit = 0;     ///< For each unit of the partner's colour.
  cv::Point2f per_pixel;  ///< For each pixel from the centre of the own screenshot.

  [[nodiscard]] float at(cv::Point2f own, int channel, float colour) const {
    return offsets[channel] + per_unit * colour + per_pixel.dot(own);
  }
};

/// One point of ground in two screenshots.
struct SamePlace {
  ShotPoint in_own;
  ShotPoint in_partner;
};

ColourShift fit_colour_shift(const ShotFeatures& own, const ShotFeatures& partner,
                             std::span<const SamePlace> places, Pixels pitch);

}  // namespace tilewright
