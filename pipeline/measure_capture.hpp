#pragma once

#include "pipeline/stages.hpp"

namespace tilewright {

// `calibrate` and `check seams` measure a capture as a build would see it, and change nothing.

Calibration run_calibrate(const TileJob& job, const Run& run);

struct CheckedSeams : SeamReport {
  std::optional<WorldMap> map;
};

/// The seams that a crop with these options would have.
CheckedSeams run_check_seams(const TileJob& job, const Run& run);

}  // namespace tilewright
