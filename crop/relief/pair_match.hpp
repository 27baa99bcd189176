#pragma once

#include <optional>

#include "crop/relief/detail_pyramid.hpp"

namespace tilewright {

/// The least and greatest scale that matching looks for: ground from 0.7 to 1.47 altitudes below the camera.
constexpr double least_scale = 0.68;
constexpr double most_scale = 1.44;

/// The scale of the ground over part of a screenshot, in square cells.
struct PictureScales {
  cv::Mat1f scales;
  /// How sure each is, as an inverse variance. Zero where nothing was matched.
  cv::Mat1f weights;
  cv::Mat1b is_seen;  ///< By the partner.
  cv::Point2d first;  ///< The centre of the first cell.
  double spacing = 0;

  [[nodiscard]] PictureScales transposed() const;
};

/// Matches `area` of a screenshot against a partner whose camera stands `baseline` pixels to the right, at an
/// unknown height. Nothing if no ground is recognised.
std::optional<PictureScales> match_pair(const DetailPyramid& own, const cv::Rect2d& area,
                                        const DetailPyramid& partner, Pixels baseline);

}  // namespace tilewright
