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
  PitchPoint first;  ///< The position of the top left value.
  PitchPoint spacing;
  /// The overlap with each neighbour, by ExposureCorrection::Edge, turned so that the seam runs down it. It
  /// is empty unless the overlap is compared without a search; see Capture::compares_rims.
  std::array<cv::Mat1f, 4> rims;

  /// The thumbnail of a screenshot whose top left pixel lies at `first_pixel`.
  static Thumbnail of_screenshot(const Image& picture, ShotPoint first_pixel, PerAxis<Pixels> pitch,
                                 PerAxis<bool> with_rims = {});
  /// The thumbnail of an opaque tile, with the same spacing as that of a screenshot at this pitch.
  static Thumbnail of_tile(const Image& tile, Pixels pitch);
};

/// One block of ground in two pictures.
struct ExposureSample {
  float difference = 0;  ///< The logarithm of how many times brighter it is in the first.
  float deviation = 0;   ///< The standard deviation of `difference`.
  cv::Point2f in_first;  ///< The block's middle in each picture, in pitches from its centre.
  cv::Point2f in_second;
  /// The quarter of the seam that the block lies on, from the north or the west, or -1 if it is off the seam.
  int seam_part = -1;
};

/// Compares the overlap of two neighbours. The second stands one tile in `direction`, with x east and y
/// south. Textured blocks are matched first, since parallax moves them.
std::vector<ExposureSample> sample_exposure(const Thumbnail& first, const Thumbnail& second,
                                            cv::Point direction);

}  // namespace tilewright
