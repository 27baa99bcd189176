#pragma once

#include "pipeline/stages.hpp"

// This folder has `build --watch`, a loop of plain builds. Start with run_watch; folder_watch.hpp tells it
// which screenshots are complete.

namespace tilewright {

/// Builds whenever more screenshots are complete, until the capture plan is done or a stop is requested, and
/// then once more. It polls, because file events do not cross from Windows into WSL. The report is that of
/// the last round, with what was made and deleted summed over all rounds.
Report run_watch(TileJob job, const Run& run);

}  // namespace tilewright
