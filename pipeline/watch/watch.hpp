#pragma once

#include "pipeline/stages.hpp"

namespace tilewright {

/// Builds again whenever screenshots have become complete, until the job's plan is done or a stop is
/// requested, and then once more. It polls, because file events do not cross from Windows into WSL. The
/// report is that of the last round, with what was made and deleted added up over all.
Report run_watch(TileJob job, const Run& run);

}  // namespace tilewright
