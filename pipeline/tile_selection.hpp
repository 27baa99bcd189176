#pragma once

#include "lod/walk.hpp"
#include "pipeline/report.hpp"
#include "pipeline/retention/master_decisions.hpp"

namespace tilewright {

/// The LOD 0 tiles of a run.
struct TileSelection {
  std::vector<Leaf> leaves;
  std::vector<TileIndex> stale_fills;
  /// The tiles that may need their neighbours' screenshots, in this run or one with another --region.
  std::set<TileIndex> to_be_made;
  /// All that the source and the masters could give, on any map and in any region.
  std::set<TileIndex> available;
  WorkState state;
  TileRange wanted;  ///< On the map and in the region.
  /// Where a missing tile is a hole.
  TileRange expected;
  SourceReport report;
  std::vector<InputError> rejected;
};

/// Takes the inputs and kept masters that are on the map and in the region, and warns of pictures that are
/// passed over. Changes nothing.
TileSelection select_tiles(const Source& source, const MasterDecisions& masters, const CropOptions& options,
                           const WorkFolder& work, Reporter& reporter);

/// The cells whose pictures this run's own leaves are made from.
std::vector<TileIndex> cells_in_use(const SourceBase& source, const TileSelection& selection);

}  // namespace tilewright
