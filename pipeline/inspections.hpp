#pragma once

#include "export/heights/surface_heights.hpp"
#include "pipeline/stages.hpp"

namespace tilewright {

// The commands that look at a capture or a work folder, and change neither.

Calibration run_calibrate(const TileJob& job, const Run& run);

struct CheckedSeams : SeamReport {
  std::optional<WorldMap> map;
};

/// The seams that a crop with these options would have.
CheckedSeams run_check_seams(const TileJob& job, const Run& run);

/// Collects the surfaces from a work folder's masters. Throws Error if they were made without --relief.
Surfaces read_surfaces(const std::filesystem::path& work_folder, const Run& run);

}  // namespace tilewright
