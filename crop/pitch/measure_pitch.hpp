#pragma once

// Measures the pitch, which is how many pixels the ground moves between neighbouring screenshots. Start with
// measure_pitch, below. patch_sampling.hpp chooses pairs of neighbours, pair_pitch.hpp measures one pair, and
// pitch_fit.hpp combines the pairs. In a sparse capture, bare_ground.hpp looks between the trees.

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/shot_set.hpp"

namespace tilewright {

struct PitchRequest {
  /// The northward pitch over the eastward one, where the steps say so.
  std::optional<double> aspect;
  /// With --relief, the cameras need not all be at one distance from the ground.
  bool is_for_relief = false;
  /// With --balance, the next step wants most of each sampled screenshot, and not only its tile.
  bool is_for_balance = false;
};

struct MeasuredPitch {
  PerAxis<Pixels> pitch;
  Measurement measurement;
  /// The ground lies at many depths, and the pitch is their median.
  bool is_scattered = false;
  /// Some pair of rows was seen to join the way that the lattice stacks them.
  bool has_joined_rows = false;
};

/// Measures the pitch along each axis on a bounded sample of neighbours. The sample depends on positions and
/// pixels alone. Throws an Error that names --pitch if the result cannot be trusted.
MeasuredPitch measure_pitch(const Capture& capture, const PitchRequest& request, const Run& run);

}  // namespace tilewright
