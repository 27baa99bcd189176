#pragma once

#include "cli/command.hpp"
#include "pipeline/stages.hpp"

namespace tilewright {

/// Names the damaged inputs and prints what a tile command made. `next` is the last line: what to open or
/// run.
ExitCode present(const Report& report, const TileJob& job, const std::string& next, Console& console);

/// The last line of a command that wrote a page.
std::string how_to_open(const std::filesystem::path& site, bool is_archived);

/// A row for the pitch, and for what the corrections found.
std::string describe_calibration(const Calibration& calibration, const Corrections& corrections);

}  // namespace tilewright
