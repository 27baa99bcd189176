#pragma once

#include <optional>

#include "crop/balance/balance.hpp"
#include "crop/balance/exposure_samples.hpp"

namespace tilewright {

/// The overlap between a screenshot whose exposure is unknown and one neighbour.
struct ExposurePair {
  std::size_t first = 0;  ///< Its number among the unknown screenshots.
  cv::Point direction;
  /// The neighbour's number if it is unknown too. Otherwise it is a screenshot with `known_gain`, or a
  /// finished tile.
  std::optional<std::size_t> second;
  std::optional<double> known_gain;
  std::vector<ExposureSample> samples;
};

/// Solves the gains and edges of `unknown` screenshots by robust least squares, and with
/// `is_vignette_unknown` the vignette too. Each gain is also drawn weakly towards 0, which keeps the map's
/// brightness and stops small errors from adding up across it.
std::vector<ExposureCorrection> fit_exposure(std::size_t unknown, const std::vector<ExposurePair>& pairs,
                                             Vignette& vignette, bool is_vignette_unknown);

}  // namespace tilewright
