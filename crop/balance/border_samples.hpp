#pragma once

#include <array>

#include "core/image/image.hpp"
#include "crop/balance/colour_ratio.hpp"

namespace tilewright {

/// The outermost pixels along one edge of a picture, as RGBA. It is turned so that the edge is its first row,
/// and runs from the north or the west.
using Border = cv::Mat4b;

/// A picture's borders, by ExposureCorrection::Edge.
std::array<Border, 4> borders_of(const Image& picture);

/// Compares two pictures that meet without overlap, on the assumption that the ground mostly continues across
/// their seam. The second stands one tile in `direction`, with x east and y south. A step that looks like a
/// coast or a field's edge gives no sample.
std::vector<ExposureSample> sample_borders(const Border& first, const Border& second, cv::Point direction);

}  // namespace tilewright
