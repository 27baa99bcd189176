#pragma once

#include <opencv2/core.hpp>

namespace tilewright {

/// Samples `cells` bilinearly at the given columns and rows. Beyond its edge, the edge's values are repeated.
/// It must be at least two by two. This does what cv::remap does, only faster.
cv::Mat4b sample_linear(const cv::Mat4b& cells, const cv::Mat1f& xs, const cv::Mat1f& ys);

}  // namespace tilewright
