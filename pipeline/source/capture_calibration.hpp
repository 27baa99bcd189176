#pragma once

#include "crop/pitch/measure_pitch.hpp"
#include "pipeline/source/capture_grid.hpp"

namespace tilewright {

/// Chooses the pitch from --pitch, --calibration, the work folder or a measurement, in that order. Throws
/// Error if names in metres would stack the rows the wrong way round.
Calibration choose_pitch(const Capture& capture, const FoundCapture& found, const CropOptions& options,
                         const WorkFolder& work, bool force, const Run& run);

/// Takes over what was found for --relief and --balance at the same scale, where `calibration` lacks it.
Calibration with_corrections_of(const Calibration& earlier, Calibration calibration);

/// Refuses a shard that would have to measure its corrections alone, and so differ from the others.
void require_gains_for_shard(const Calibration& calibration, const CropOptions& options,
                             const WorkFolder& work);

/// Adds the grid, and what earlier calibrations found for --relief and --balance at the same scale.
Calibration with_grid_and_corrections(Calibration calibration, const Capture& capture,
                                      const FoundCapture& found, const WorkFolder& work, bool force);

/// Measures the pitch silently, and returns nullopt if that fails.
std::optional<MeasuredPitch> try_measuring(const Capture& capture, const CropOptions& options, int jobs);

/// Whether a measurement shows that `pitch` is not these pictures'.
bool contradicts(const MeasuredPitch& measured, PerAxis<Pixels> pitch);

/// Describes the difference if the screenshots were clearly not taken with the capture plan's camera.
std::optional<std::string> camera_fault(const CapturePlan& plan, std::optional<PixelSize> frame,
                                        std::optional<Pixels> pitch);

/// Names each correction that would mend what a measurement saw, and is not asked for.
std::vector<std::string> advice_on(const Measurement& measured, double metres_per_pixel,
                                   const Corrections& corrections);

}  // namespace tilewright
