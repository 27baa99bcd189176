#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "core/image/colour.hpp"

// Tells water from land by its looks: it is even and bluish.
namespace tilewright {

struct Water {
  Colour colour{};
  int roughness = 0;
  static constexpr std::size_t numbers = 4;
};

/// The water in a part of a tile, if that shows nothing else.
std::optional<Water> water_in(const cv::Mat3b& part);

/// Marks the pixels that are surely not water: those of uneven parts, unless they have the colour of the even
/// ones.
cv::Mat1b land_in(const cv::Mat3b& colours);

}  // namespace tilewright
