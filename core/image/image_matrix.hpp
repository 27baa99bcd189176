#pragma once

#include <opencv2/core/mat.hpp>

#include "core/image/colour.hpp"
#include "core/image/image.hpp"

namespace tilewright {

/// Wraps an image for OpenCV without copying it. OpenCV's headers are slow to compile, so include this file
/// from source files only.
inline cv::Mat as_matrix(Image& image) {
  return {image.height(), image.width(), CV_8UC(image.channels()), image.at(0, 0)};
}

/// OpenCV has no read-only matrix; the caller must not write to this one.
inline cv::Mat as_matrix(const Image& image) { return as_matrix(const_cast<Image&>(image)); }

inline cv::Scalar as_scalar(Colour colour) { return {1.0 * colour[0], 1.0 * colour[1], 1.0 * colour[2]}; }

}  // namespace tilewright
