#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/capture.hpp"
#include "pipeline/options.hpp"
#include "pipeline/work_folder.hpp"

namespace tilewright {

struct CalibratedCapture {
  Capture capture;
  Calibration calibration;  ///< With its step, phase and picture size filled in.
  bool fits_plan = true;
};

/// Lists a folder of screenshots and settles what holds for all of them. In order, the pitch comes from
/// --pitch, from --calibration, from the work folder, or from a measurement.
CalibratedCapture set_up_capture(const std::filesystem::path& folder, const CropOptions& options,
                                 WorkFolder& work, bool force, const Run& run);

/// Says so if the screenshots were clearly not taken with the plan's camera.
std::optional<std::string> camera_fault(const CapturePlan& plan, std::optional<PixelSize> frame,
                                        std::optional<Pixels> pitch);

}  // namespace tilewright
