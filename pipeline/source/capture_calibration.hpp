#pragma once

#include "crop/pitch/measure_pitch.hpp"
#include "pipeline/source/capture_grid.hpp"

namespace tilewright {

/// The pitch, with its measurement if it has one. In order, it comes from --pitch, from --calibration, from
/// the work folder, or from a measurement. Throws Error if names in metres would stack the rows the wrong way
/// round.
Calibration choose_pitch(const Capture& capture, const FoundCapture& found, const CropOptions& options,
                         const WorkFolder& work, bool force, const Run& run);

/// Adds the grid, and what earlier calibrations found for --relief and --balance at the same scale.
Calibration completed(Calibration calibration, const Capture& capture, const FoundCapture& found,
                      const WorkFolder& work, bool force);

/// Nothing if the pitch cannot be measured. It reports nothing.
std::optional<MeasuredPitch> try_measuring(const Capture& capture, const CropOptions& options, int jobs);

/// Whether a measurement shows that `pitch` is not these pictures'.
bool contradicts(const MeasuredPitch& measured, PerAxis<Pixels> pitch);

/// Says so if the screenshots were clearly not taken with the plan's camera.
std::optional<std::string> camera_fault(const CapturePlan& plan, std::optional<PixelSize> frame,
                                        std::optional<Pixels> pitch);

/// Names each correction that would mend what a measurement saw, and is not asked for.
std::vector<std::string> advice_on(const Measurement& measured, double metres_per_pixel,
                                   const Corrections& corrections);

}  // namespace tilewright
