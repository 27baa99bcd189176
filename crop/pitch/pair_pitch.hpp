#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "core/image/formats/picture_file.hpp"
#include "core/image/image.hpp"
#include "crop/pitch/pitch_fit.hpp"

namespace tilewright {

/// What matching needs of a screenshot: a grey band through its centre along each axis.
struct CentreBands {
  explicit CentreBands(const Image& screenshot);

  cv::Mat1b west_to_east;
  cv::Mat1b north_to_south;  ///< Turned, so that it too runs left to right.
};

/// Decodes only CentreBands::north_to_south, which costs less than the whole picture.
cv::Mat1b read_north_to_south_band(const PictureFile& file);

/// The pitch between two neighbours, given as bands in which `second` stands further right.
std::optional<PairPitch> measure_pair(const cv::Mat1b& first, const cv::Mat1b& second);

/// The same for a sparse capture whose pitch is roughly known. It has few pairs to spare, and its trees look
/// too different from two cameras to match, so this looks for bare ground among many patches.
std::optional<PairPitch> measure_sparse_pair(const cv::Mat1b& first, const cv::Mat1b& second,
                                             Pixels expected);

/// A patch near the seam of two neighbours.
struct SeamSample {
  Pixels disparity;
  double log_ratio = 0;  ///< The logarithm of how many times brighter the first shows it.
};

/// Matches two patches near the seam, far apart. One lies a little off the seam, where a vignette shows.
std::vector<SeamSample> sample_seam(const cv::Mat1b& first, const cv::Mat1b& second, Pixels pitch);

/// Whether any of the places that measure_pair tries first has texture.
bool is_worth_matching(const CentreBands& bands);

}  // namespace tilewright
