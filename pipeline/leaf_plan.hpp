#pragma once

#include "lod/walk.hpp"
#include "pipeline/input.hpp"
#include "pipeline/report.hpp"

namespace tilewright {

/// The LOD 0 tiles of a run.
struct LeafPlan {
  std::vector<Leaf> leaves;
  std::vector<TileIndex> masters_to_remove;
  /// The tiles that may need their neighbours' screenshots, in this run or one with another --region.
  std::set<TileIndex> to_be_made;
  WorkState state;
  /// Where a missing tile is a hole.
  TileRange expected;
  SourceReport report;
  std::vector<InputError> rejected;

  /// The leaves that this run makes from screenshots of their own.
  [[nodiscard]] std::vector<TileIndex> own_cameras() const;
};

/// Takes the inputs and kept masters that are on the map and in the region. Changes nothing.
LeafPlan plan_leaves(const Input& input, const CropOptions& options, WorkFolder& work, Reporter& reporter);

}  // namespace tilewright
