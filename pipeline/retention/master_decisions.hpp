#pragma once

#include "pipeline/source/source.hpp"

// This folder makes sure that no run loses the last copy of a picture; docs/topics/only-copies.md has the
// rules. Start with decide_masters, which settles each master's fate before anything changes.
// deletion_checks, deletion_order and screenshot_remover carry out --delete-screenshots, and restore brings
// masters back.

namespace tilewright {

/// What becomes of the LOD 0 masters that a run does not simply bring up to date.
struct MasterDecisions {
  /// Masters that stand in for their inputs: only copies, and orphans, whose inputs we did not delete.
  std::set<TileIndex> kept;
  std::size_t orphans = 0;
  /// Masters that were filled from their neighbours, with the run's settings.
  std::vector<TileIndex> filled;
  std::vector<TileIndex> to_remove;
  std::vector<TileIndex> to_set_aside;
  std::size_t without_successor = 0;  ///< How many of those no new picture replaces.
  std::size_t pruned = 0;
  std::set<Digest> older_recipes;  ///< The earlier releases' recipes among the masters that are kept.

  /// The record of only copies as it must stand before anything else changes.
  OnlyCopyList only_copies;
  std::vector<std::filesystem::path> tombstones_to_remove;
  std::vector<TileIndex> reshot;  ///< Only copies that a new screenshot replaces.
};

/// Gathers the facts of each master, has `judge` rule on them, and changes nothing. Throws Error if going on
/// would lose a picture.
MasterDecisions decide_masters(const Source& source, const CropOptions& options, WorkFolder& work,
                               const Run& run);

CaptureName name_of_capture(const CaptureSource& source, const CropOptions& options);

}  // namespace tilewright
