#pragma once

#include "capture/planning.hpp"
#include "cli/command.hpp"

namespace tilewright {

/// The settings of a plan, but for its prefix, step and positions.
std::vector<Option> camera_options(CapturePlan& plan, Waits& waits);

/// Throws UsageError for a prefix that the editor's script could not take.
void write_plan(const std::filesystem::path& path, CapturePlan plan);

}  // namespace tilewright
