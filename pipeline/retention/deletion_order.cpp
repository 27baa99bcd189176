#include "pipeline/retention/deletion_order.hpp"

#include <algorithm>

namespace tilewright {

DeletionOrder::DeletionOrder(const Capture& capture, const TileSource& source,
                             const std::set<TileIndex>& to_be_made, bool checks_frames)
    : capture_(capture), source_(source), to_be_made_(to_be_made), checks_frames_(checks_frames) {
  for (const TileIndex tile : to_be_made) {
    if (const std::optional<TileIndex> before = capture.shot_before(tile)) shot_after_.emplace(*before, tile);
  }
}

std::vector<TileIndex> DeletionOrder::after(TileIndex tile, bool is_master_safe) {
  visited_.insert(tile);
  if (is_master_safe) safe_.insert(tile);
  std::vector<TileIndex> candidates = source_.waits_for(tile);
  std::ranges::copy(tile.block(), std::back_inserter(candidates));
  for (auto [next, end] = shot_after_.equal_range(tile); next != end; ++next)
    candidates.push_back(next->second);
  std::vector<TileIndex> freed;
  for (const TileIndex candidate : candidates) {
    if (is_unneeded(candidate) && !is_needed_by_check(candidate) && freed_.insert(candidate).second)
      freed.push_back(candidate);
  }
  return freed;
}

std::vector<TileIndex> DeletionOrder::at_end() {
  std::vector<TileIndex> freed;
  for (const TileIndex tile : safe_) {
    if (is_unneeded(tile) && freed_.insert(tile).second) freed.push_back(tile);
  }
  return freed;
}

bool DeletionOrder::is_unneeded(TileIndex tile) const {
  return safe_.contains(tile) && !freed_.contains(tile) && !could_repeat_a_lost_view(tile) &&
         std::ranges::all_of(source_.waits_for(tile), [this](TileIndex other) { return is_settled(other); });
}

/// If the shot before this one is missing or damaged, only its reshoot can show that this one is no repeat.
bool DeletionOrder::could_repeat_a_lost_view(TileIndex tile) const {
  const std::optional<TileIndex> before = capture_.shot_before(tile);
  if (!before || !checks_frames_) return false;
  if (capture_.picture_of(*before) != nullptr) return !is_settled(*before);
  return !capture_.files().shots.contains(capture_.lattice().camera_of(*before));
}

/// Whether a neighbour is yet to be checked against this screenshot. Deleting it sooner would make the check
/// for repeats depend on which worker is first.
bool DeletionOrder::is_needed_by_check(TileIndex tile) const {
  return checks_frames_ && std::ranges::any_of(tile.block(), [this](TileIndex other) {
           return capture_.picture_of(other) != nullptr && to_be_made_.contains(other) &&
                  !visited_.contains(other);
         });
}

}  // namespace tilewright
