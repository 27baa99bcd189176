#pragma once

#include "pipeline/retention/master_decisions.hpp"

namespace tilewright {

/// Which screenshots a run may delete.
struct DeletionPermit {
  bool deletes = false;
  /// Reshoots that must not be deleted, because they fit none of their neighbours.
  std::set<TileIndex> spared;
};

/// Looks at the pictures before the first is deleted, and warns of all that speaks against it: a pitch that
/// they contradict, a correction that they need, and reshoots that show other ground.
DeletionPermit permit_deletion(const CaptureSource& source, const MasterDecisions& masters,
                               const CropOptions& options, WorkFolder& work, const Run& run);

}  // namespace tilewright
