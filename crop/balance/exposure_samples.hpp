#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <vector>

#include "core/image/image.hpp"
#include "crop/geometry.hpp"

namespace tilewright {

/// A picture's brightness, at about 72 values a tile.
struct Thumbnail {
  cv::Mat1f levels;
  cv::Mat1f usable;  ///< 0 where a pixel was clipped, and 1 elsewhere.
  PitchPoint first;  ///< The first value's place, in pitches from the centre.
  PitchPoint spacing;
  /// The overlap with each neighbour, by ExposureCorrection::Edge, turned so that the seam runs down it.
  /// Empty unless it is compared as it lies.
  std::array<cv::Mat1f, 4> rims;

  /// `first_pixel` is in pixels from the centre.
  static Thumbnail of_screenshot(const Image& picture, ShotPoint first_pixel, PerAxis<Pixels> pitch,
                                 PerAxis<bool> with_rims = {});
  /// An opaque tile, with the spacing of a screenshot at this pitch.
  static Thumbnail of_tile(const Image& tile, Pixels pitch);
};

/// One block of ground in two pictures.
struct ExposureSample {
  float difference = 0;  ///< The logarithm of how many times brighter it is in the first.
  float deviation = 0;   ///< How far that may be out.
  cv::Point2f in_first;
  cv::Point2f in_second;
  /// Which quarter of the seam between the two tiles it lies on, from the north or the west. -1 for none.
  int seam_part = -1;
};

/// Compares the overlap of two neighbours; the second stands one tile in `direction`, x east and y south.
/// Textured blocks are found again first, since hills move them.
std::vector<ExposureSample> sample_exposure(const Thumbnail& first, const Thumbnail& second,
                                            cv::Point direction);

}  // namespace tilewright
