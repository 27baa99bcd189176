#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/shot_set.hpp"

namespace tilewright {

struct PitchRequest {
  /// The northward pitch over the eastward one, where the steps say so.
  std::optional<double> aspect;
  /// Then cameras at any distance from the ground will do.
  bool is_for_relief = false;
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
