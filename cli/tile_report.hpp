#pragma once

#include "cli/command.hpp"
#include "pipeline/stages.hpp"

namespace tilewright {

/// Names the damaged inputs and prints what a tile command made. `next` is the last line: what to open or
/// run.
ExitCode present(const Report& report, const TileJob& job, const std::string& next, Console& console);

/// The last line of a command that wrote a page.
std::string how_to_open(const std::filesystem::path& site, bool is_archived);

/// "575.68 px for 100 m (0.1737 m a pixel), from 12 pairs with a spread of 0.02 px".
std::string describe_pitch(const Calibration& calibration);

}  // namespace tilewright
