#pragma once

#include <opencv2/core/mat.hpp>

#include "core/image/colour.hpp"
#include "core/image/image.hpp"

namespace tilewright {

/// A tile's colours with pixel noise smoothed away. Coarse tiles are not blurred: there a 3x3 blur would
/// spread a whitecap over as much ground as a rock.
cv::Mat3b smoothed_colours(const Image& tile, double metres_per_pixel);

/// How far each pixel is from `colour`, in the channel that differs most.
cv::Mat1b distance_from(const cv::Mat3b& colours, Colour colour);

}  // namespace tilewright
