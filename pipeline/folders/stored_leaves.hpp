#pragma once

#include "lod/walk.hpp"
#include "pipeline/folders/work_folder.hpp"

namespace tilewright {

/// A walk over the stored masters, for the stages after crop. It has no source, and no sink yet. Throws Error
/// if a master is missing or damaged, since going on would put a hole where a site may still have a good
/// tile.
WalkRequest request_from_masters(const std::string& task, WorkFolder& work, const WorkState& state,
                                 RebuildPolicy policy);

}  // namespace tilewright
