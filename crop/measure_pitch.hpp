#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/capture.hpp"

namespace tilewright {

/// Measures the pitch on a bounded sample of neighbours. The sample depends on positions and pixels alone.
/// Damaged screenshots are passed over. Throws an Error that names --pitch if the result cannot be trusted.
/// With `is_for_relief`, cameras at any distance from the ground will do.
Calibration measure_pitch(const Capture& capture, bool is_for_relief, const Run& run);

}  // namespace tilewright
