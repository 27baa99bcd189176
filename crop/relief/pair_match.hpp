#pragma once

#include <functional>
#include <optional>

#include "crop/relief/detail_pyramid.hpp"

namespace tilewright {

/// The range of inverse depths that matching searches: ground from 0.7 to 1.47 altitudes below the camera.
constexpr double min_inverse_depth = 0.68;
constexpr double max_inverse_depth = 1.44;

/// Returns each cell's correlation at the given inverse depths, and at each of `steps` greater ones that lie
/// one value of disparity apart.
using CostVolumeSampler = std::function<std::vector<cv::Mat1f>(const cv::Mat1f& inverse_depths, int steps)>;

/// The inverse depth of the ground over part of a screenshot, in square cells.
struct InverseDepthMap {
  cv::Mat1f inverse_depths;
  /// Each cell's confidence, as an inverse variance. Zero where nothing was matched.
  cv::Mat1f weights;
  cv::Mat1b is_seen;  ///< Set where the partner's screenshot covers the cell.
  cv::Mat1b has_strong_edge;
  /// Set where no smooth surface explains strong detail, such as a wall that only one camera sees.
  cv::Mat1b is_occluded;
  std::vector<CostVolumeSampler> samplers;  ///< One for each partner.
  ShotPoint first;                          ///< The centre of the first cell.
  double spacing = 0;

  [[nodiscard]] InverseDepthMap transposed() const;
};

/// Matches `area` of a screenshot against a partner whose camera stands `baseline_steps` steps to the right,
/// at an unknown height. Returns nullopt if no ground is recognised.
std::optional<InverseDepthMap> match_pair(const DetailPyramid& own, const cv::Rect2d& area,
                                          const DetailPyramid& partner, Pixels pitch, int baseline_steps);

}  // namespace tilewright
