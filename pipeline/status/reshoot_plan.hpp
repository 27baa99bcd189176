#pragma once

#include "capture/planning.hpp"
#include "pipeline/status/capture_status.hpp"

namespace tilewright {

/// Reconstructs the plan of a capture that had none. `camera` supplies the settings that screenshots cannot
/// show.
CapturePlan plan_behind(const CaptureStatus& status, CapturePlan camera);

/// A plan with the same camera that visits only the missing and damaged positions.
CapturePlan reshoot_of(CapturePlan plan, const CaptureStatus& status, Waits waits);

}  // namespace tilewright
