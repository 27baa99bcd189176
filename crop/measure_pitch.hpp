#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/capture.hpp"

namespace tilewright {

/// Measures the pitch on a bounded sample of neighbours. The sample depends on positions and pixels alone.
/// Damaged screenshots are passed over. Throws an Error that names --pitch if the result cannot be trusted.
Calibration measure_pitch(const Capture& capture, const Run& run);

}  // namespace tilewright
