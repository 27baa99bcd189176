#pragma once

#include <optional>

#include "crop/balance/colour_ratio.hpp"

namespace tilewright {

/// What a picture whose exposure is unknown has in common with one neighbour.
struct ExposurePair {
  std::size_t first = 0;  ///< Its number among the unknown pictures.
  cv::Point direction;
  /// The neighbour's number if it is unknown too. Otherwise it is a picture with `known_gains`, or a finished
  /// tile.
  std::optional<std::size_t> second;
  std::optional<cv::Vec3d> known_gains;  ///< By channel.
  std::vector<ExposureSample> samples;
};

}  // namespace tilewright
