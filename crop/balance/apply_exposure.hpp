#pragma once

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "core/image/image.hpp"

namespace tilewright {

/// The factor that takes away an excess of exposure, which is a natural logarithm.
inline float factor_against(double excess) {
  constexpr double max_excess = 4;
  return static_cast<float>(std::exp(-std::clamp(excess, -max_excess, max_excess)));
}

/// Multiplies each pixel's colour by its own factor, and leaves alpha as it is.
inline void apply_factors(const cv::Mat1f& factors, Image& image) {
  const int channels = image.channels();
  std::uint8_t* pixel = image.at(0, 0);
  for (const float factor : std::span(factors[0], factors.total())) {
    for (int channel = 0; channel < Image::rgb; ++channel)
      pixel[channel] = cv::saturate_cast<std::uint8_t>(static_cast<float>(pixel[channel]) * factor);
    pixel += channels;
  }
}

}  // namespace tilewright
