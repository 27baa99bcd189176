#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "core/image/image.hpp"
#include "crop/balance/border_samples.hpp"
#include "crop/geometry.hpp"

namespace tilewright {

/// All that is kept of a picture for comparing its exposure with its neighbours'.
struct Thumbnail {
  /// Values are finer than levels, since a level is 3% of a dark sea.
  static constexpr int units_a_level = 256;
  static constexpr int rim_values = 128;

  /// The picture at about 72 values a tile: red, green and blue, and then one level where a pixel was
  /// clipped.

  cv::Mat4w values;
  PitchPoint first;  ///< The position of the top left value.
  PitchPoint spacing;
  /// The overlap with each neighbour, by ExposureCorrection::Edge, turned so that the seam runs down it. It
  /// is empty unless the overlap is compared without a search; see Capture::compares_rims.
  std::array<cv::Mat4w, 4> rims;
  /// The borders of the picture's cell. They are compared along an axis that has no rim and too little
  /// overlap.
  std::array<Border, 4> borders;
  PerAxis<bool> abuts;

  /// The thumbnail of a screenshot whose top left pixel lies at `first_pixel`.
  static Thumbnail of_screenshot(const Image& picture, ShotPoint first_pixel, PerAxis<Pixels> pitch,
                                 PerAxis<bool> with_rims = {});
  /// The thumbnail of an opaque tile, with the same spacing as that of a screenshot at this pitch.
  static Thumbnail of_tile(const Image& tile, Pixels pitch);
  /// The thumbnail of a picture that overlaps no other.
  static Thumbnail of_borders(const Image& picture) {
    return {.borders = borders_of(picture), .abuts = {true, true}};
  }
};

}  // namespace tilewright
