#pragma once

#include <map>
#include <mutex>
#include <set>

#include <atomic>
#include "core/reporter.hpp"
#include "lod/master_store.hpp"
#include "pipeline/input.hpp"

namespace tilewright {

/// --delete-screenshots. Removes each screenshot as soon as its master is safe, and the masters of all other
/// tiles that could need it. It leaves a marker.
class ScreenshotRemover : public TileSink {
 public:
  /// Only the tiles in `to_be_made`, and those that the log names, can hold a screenshot back.
  ScreenshotRemover(const Input& input, const std::set<TileIndex>& to_be_made, bool keeps_suspect,
                    MasterStore& masters, Journal& journal, Reporter& reporter);

  void accept(const Tile& tile) override;

  /// Waits for the screenshots that were too new, and tries them once more.
  void finish();

  [[nodiscard]] std::size_t removed() const { return removed_; }
  [[nodiscard]] std::size_t still_needed() const { return stored_.size() - released_.size(); }

  /// Screenshots whose masters an earlier run made, and that have since turned out to be repeats.
  [[nodiscard]] const std::map<TileIndex, InputError>& faults() const { return faults_; }

 private:
  [[nodiscard]] bool is_settled(TileIndex tile) const {
    return stored_.contains(tile) || !to_be_made_.contains(tile);
  }
  [[nodiscard]] bool could_repeat_a_lost_view(TileIndex tile) const;
  bool is_sound(TileIndex tile);
  [[nodiscard]] bool may_be_written_to(TileIndex tile) const;
  bool is_unchanged(TileIndex tile, Digest content);
  std::map<TileIndex, Digest> release_around(TileIndex tile, Digest content);
  void remove(TileIndex tile, Digest content);

  const Capture& capture_;
  const TileSource& source_;
  FrameCheck& frames_;
  const std::set<TileIndex>& to_be_made_;
  bool keeps_suspect_;
  std::multimap<TileIndex, TileIndex> shot_after_;
  MasterStore& masters_;
  Journal& journal_;
  Reporter& reporter_;
  std::mutex mutex_;
  std::map<TileIndex, Digest> stored_;  ///< The screenshots whose masters are safe.
  std::set<TileIndex> released_;
  std::vector<TileIndex> too_new_;
  std::map<TileIndex, InputError> faults_;
  std::atomic<std::size_t> removed_ = 0;
};

}  // namespace tilewright
