#pragma once

#include "lod/walk.hpp"
#include "pipeline/report.hpp"
#include "pipeline/retention/master_decisions.hpp"

namespace tilewright {

/// The LOD 0 tiles of a run.
struct TileSelection {
  std::vector<Leaf> leaves;
  std::vector<TileIndex> stale_fills;  ///< Filled masters that no longer belong to the map.
  /// The tiles that may need their neighbours' screenshots, in this run or one with another --region.
  std::set<TileIndex> to_be_made;
  /// Every tile that the source and the masters could give, on any map and in any region.
  std::set<TileIndex> available;
  WorkState state;
  TileRange wanted;  ///< The tiles that are on the map and in the region.
  /// The range in which a missing tile counts as a hole.
  TileRange expected;
  SourceReport report;
  std::vector<InputError> rejected;
};

/// Selects the inputs and kept masters that are on the map and in the region, and warns of skipped pictures.
/// Changes nothing.
TileSelection select_tiles(const Source& source, const MasterDecisions& masters, const CropOptions& options,
                           const WorkFolder& work, Reporter& reporter);

/// The cells whose pictures this run's own leaves are made from.
std::vector<TileIndex> cells_in_use(const SourceBase& source, const TileSelection& selection);

}  // namespace tilewright
