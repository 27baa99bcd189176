#pragma once

#include "capture/planning.hpp"
#include "pipeline/status/capture_status.hpp"

namespace tilewright {

/// Our best idea of the plan behind a capture that had none. `camera` has what screenshots cannot tell.
CapturePlan plan_behind(const CaptureStatus& status, CapturePlan camera);

/// The same camera, sent only to the missing and damaged positions.
CapturePlan reshoot_of(CapturePlan plan, const CaptureStatus& status, Waits waits);

}  // namespace tilewright
