#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/tiles/tile_flow.hpp"
#include "crop/shot_set.hpp"

namespace tilewright {

/// Decides when no other tile has any more use for a screenshot. It is not thread-safe.
class DeletionOrder {
 public:
  /// `to_be_made` has the tiles that may need their neighbours' screenshots, and must outlive this. With
  /// `checks_frames`, a screenshot is also kept while the check for repeated frames needs it.
  DeletionOrder(const Capture& capture, const TileSource& source, const std::set<TileIndex>& to_be_made,
                bool checks_frames);

  /// Notes that the walk is done with a tile, and returns the screenshots that this frees.
  std::vector<TileIndex> after(TileIndex tile, bool is_master_safe);
  /// After the walk, returns the screenshots that were kept only to check a neighbour for which `after` was
  /// never called, as happens if that neighbour is damaged.
  std::vector<TileIndex> at_end();

  [[nodiscard]] std::size_t still_needed() const { return safe_.size() - freed_.size(); }

 private:
  [[nodiscard]] bool is_settled(TileIndex tile) const {
    return safe_.contains(tile) || !to_be_made_.contains(tile);
  }
  [[nodiscard]] bool could_repeat_a_lost_view(TileIndex tile) const;
  [[nodiscard]] bool is_needed_by_check(TileIndex tile) const;
  [[nodiscard]] bool is_unneeded(TileIndex tile) const;

  const Capture& capture_;
  const TileSource& source_;
  const std::set<TileIndex>& to_be_made_;
  bool checks_frames_;
  std::multimap<TileIndex, TileIndex> shot_after_;
  std::set<TileIndex> visited_;
  std::set<TileIndex> safe_;
  std::set<TileIndex> freed_;
};

}  // namespace tilewright
