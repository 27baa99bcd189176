#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace tilewright {

/// The colours that two pictures give to one small piece of ground. No channel is 0.
struct ColourPair {
  cv::Vec3f first;
  cv::Vec3f second;
  float weight = 0;  ///< The inverse variance of their ratio's logarithm.
};

/// How the colours of some ground differ between two pictures.
struct ColourRatio {
  cv::Vec3f difference;  ///< The logarithm of how many times brighter each channel is in the first.
  cv::Vec3f light;       ///< Each channel's light, as ToneCurve takes it, halfway between the two.
  float deviation = 0;   ///< The standard deviation of `brightness`.
  /// The share of `deviation` that is left as an error in the gains, which sets its weight against the
  /// priors.
  float error_share = 1;

  [[nodiscard]] float brightness() const { return (difference[0] + difference[1] + difference[2]) / 3; }
};

/// The weighted mean over the middle half of `pairs`, in the order of their ratios. Whitecaps and occluded
/// ground fall outside that half. All channels use the same half, so that an error in brightness brings none
/// in hue. `values_alike` is how many neighbouring pairs share their errors, and there must be a pair.
ColourRatio typical_ratio(const std::vector<ColourPair>& pairs, float values_alike);

/// One piece of ground in two neighbouring pictures.
struct ExposureSample : ColourRatio {
  cv::Point2f in_first;  ///< Its middle in each picture, in pitches from the centre.
  cv::Point2f in_second;
  /// The quarter of the seam whose residual it gives, from the north or the west, or -1 for none.
  int seam_part = -1;
};

/// A sample of one quarter of a seam. The second picture stands one tile in `direction`.
ExposureSample sample_on_seam(const ColourRatio& ratio, cv::Point direction, int part);

}  // namespace tilewright
