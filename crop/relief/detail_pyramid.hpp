#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "core/image/image.hpp"
#include "crop/geometry.hpp"

namespace tilewright {

/// Part of a screenshot as grey detail around zero, which exposure only multiplies. Positions are pixels of
/// the screenshot from its centre, x right and y down.
struct Detail {
  cv::Mat1f values;
  ShotPoint first;     ///< The position of the first value.
  double spacing = 1;  ///< Between values.

  /// Zero where `part` lies outside.
  [[nodiscard]] Detail cut(const cv::Rect& part) const;
};

/// Finest first, each level half the one before. A tile is 200 to 400 values wide in the finest, if the
/// screenshot has that many, and 25 to 50 in the coarsest.
using DetailPyramid = std::vector<Detail>;

DetailPyramid detail_of(const Image& picture, ShotPoint first_pixel, Pixels pitch);

/// With x and y swapped, so that a neighbour to the south can be matched like one to the east.
DetailPyramid transposed(const DetailPyramid& pyramid);

}  // namespace tilewright
