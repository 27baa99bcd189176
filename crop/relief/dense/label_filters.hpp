#pragma once

#include "crop/relief/dense/confidence.hpp"

namespace tilewright {

/// Gives every cell a label, with a fraction. An untrusted cell takes one from the trusted cells around it.
/// `outward` has the signs of the direction away from the camera.
cv::Mat1f mended_labels(const cv::Mat1b& parts, const Confidence& confidence, const FeaturePlanes& own,
                        const Labels& labels, cv::Point outward);

}  // namespace tilewright
