#pragma once

#include "capture/planning.hpp"
#include "cli/command.hpp"

namespace tilewright {

/// The settings of a plan, but for its prefix, step and positions.
std::vector<Option> camera_options(CapturePlan& plan, Waits& waits);

}  // namespace tilewright
