#pragma once

#include "crop/relief/dense/semi_global.hpp"

namespace tilewright {

/// How far each cell's label can be believed. Each is a mask of 0 and 255.
struct Confidence {
  /// Clear on water and wherever no partner sees. Such cells lie on the estimated ground.
  cv::Mat1b is_matchable;
  cv::Mat1b is_trusted;
  /// Set where the surroundings match closely, as roofs and fields do and foliage does not.
  cv::Mat1b is_crisp;
};

Confidence confidence_in(const Labelling& labelling, const CostRows& costs, const FeaturePlanes& own,
                         const cv::Mat1b& is_seen, const cv::Mat1b& is_land);

}  // namespace tilewright
