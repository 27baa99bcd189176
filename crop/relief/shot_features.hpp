#pragma once

#include <vector>

#include "core/image/image.hpp"
#include "crop/geometry.hpp"
#include "crop/relief/fields.hpp"

namespace tilewright {

/// A screenshot in high-pass filtered grey, which is centred on zero, so that exposure only multiplies it.
/// Each level is half the size of the one before. A tile is 100 to 200 values wide in the first, if the
/// screenshot has that many pixels, and 25 to 50 in the last.
using DetailPyramid = std::vector<ScalarField>;

/// What matching compares of a screenshot. Positions are ShotPoints.
struct ShotFeatures {
  /// Colours are logarithms, so that exposure only adds to them: log_units * ln(1 + level / log_black).
  static constexpr double log_units = 80;
  /// Keeps the noise of dark pixels from being magnified.
  static constexpr double log_black = 12;

  /// For dense matching: the red, green and blue of each cell, and its fine detail, which is centred on 128.
  cv::Mat4b cells;
  Lattice lattice;
  /// For coarse matching.
  DetailPyramid detail;
  /// The same with x and y swapped, so that a partner to the south can be matched like one to the east.
  DetailPyramid turned_detail;
};

/// The pixels along a side of the cells that are matched. A cell is about 0.4 m from the default camera.
int pixels_a_cell(PixelSize frame);

ShotFeatures features_of(const Image& picture, ShotPoint first_pixel, PixelSize frame, Pixels pitch);

}  // namespace tilewright
