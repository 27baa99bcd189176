#pragma once

#include "crop/relief/dense/semi_global.hpp"

namespace tilewright {

/// Moves each step in the labels onto the picture's edge. A matching window blurs a step, so a cell near one
/// joins the side whose trusted cells have its colour.
cv::Mat1b snapped_to_edges(const cv::Mat1b& parts, const cv::Mat1b& is_trusted, const FeaturePlanes& own);

}  // namespace tilewright
