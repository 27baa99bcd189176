#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/pitch/pair_pitch.hpp"
#include "crop/shot_set.hpp"

namespace tilewright {

/// What matching patches between a sample of neighbours found. It allows for parallax.
struct PatchSamples {
  std::vector<PairPitch> pairs;
  TexturedPairs textured;
  std::vector<SampledShot> sampled_shots;
  std::vector<std::pair<Pixels, SeamSample>> seams;  ///< Each with the pitch of its pair.

  /// The eastward pitch from all pairs, if the northward one is `aspect` times that.
  [[nodiscard]] PitchFit fit(double aspect, PixelSize frame) const;
  /// The pitch along one axis, from its own pairs.
  [[nodiscard]] PitchFit fit_along(bool along_z, PixelSize frame) const;
  [[nodiscard]] std::size_t pairs_along(bool along_z) const;
  [[nodiscard]] Measurement measurement(const PitchFit& fit) const;
};

/// What a sampled screenshot leaves with the capture, so that it need not be decoded again.
enum class KeptPart { tile, whole };

/// Samples pairs until the fit for `aspect` has settled, or up to a bound. Damaged screenshots are skipped.
PatchSamples sample_patches(const Capture& capture, double aspect, KeptPart kept, const Run& run);

}  // namespace tilewright
