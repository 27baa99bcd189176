#pragma once

#include "pipeline/source/source.hpp"

namespace tilewright {

/// What becomes of the LOD 0 masters that a run does not simply bring up to date.
struct MasterDecisions {
  /// They stand in for their inputs: only copies, and masters whose inputs went some other way.
  std::set<TileIndex> kept;
  std::size_t orphans = 0;
  std::vector<TileIndex> filled;  ///< Made from their neighbours, with these settings.
  std::vector<TileIndex> to_remove;
  std::vector<TileIndex> to_set_aside;
  std::size_t pruned = 0;
  std::set<Digest> older_recipes;  ///< Of those that are kept.

  /// The record of only copies as it must stand before anything else changes.
  OnlyCopyList only_copies;
  std::vector<std::filesystem::path> tombstones_to_remove;
  std::vector<TileIndex> reshot;  ///< Only copies that a new screenshot replaces.
};

/// Gathers the facts of each master for `judge`, and changes nothing. Throws Error if going on would lose a
/// picture.
MasterDecisions decide_masters(const Source& source, const CropOptions& options, WorkFolder& work,
                               const Run& run);

CaptureName name_of_capture(const CaptureSource& source, const CropOptions& options);

}  // namespace tilewright
