#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "core/image/image.hpp"
#include "crop/geometry.hpp"

namespace tilewright {

/// Part of a screenshot in high-pass filtered grey, which is centred on zero, so that exposure only
/// multiplies it.
struct Detail {
  cv::Mat1f values;
  ShotPoint first;     ///< The position of the first value.
  double spacing = 1;  ///< Screenshot pixels between neighbouring values.

  /// A copy of `part`, padded with zeros where it lies outside.
  [[nodiscard]] Detail cut(const cv::Rect& part) const;
};

/// Levels of detail from fine to coarse, each half the size of the one before. A tile is 200 to 400 values
/// wide in the finest, if the screenshot has that many pixels, and 25 to 50 in the coarsest.
using DetailPyramid = std::vector<Detail>;

DetailPyramid detail_of(const Image& picture, ShotPoint first_pixel, Pixels pitch);

/// Swaps x and y, so that a neighbour to the south can be matched like one to the east.
DetailPyramid transposed(const DetailPyramid& pyramid);

}  // namespace tilewright
