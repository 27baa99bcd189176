#pragma once

#include "capture/planning.hpp"
#include "cli/command.hpp"

namespace tilewright {

/// The options that set a plan's camera and its waits. The caller gives them a heading.
Options camera_options(CapturePlan& plan, Waits& waits);

}  // namespace tilewright
