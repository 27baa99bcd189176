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
  /// Only the tiles in `to_be_made` can hold a screenshot back.
  ScreenshotRemover(const Input& input, const std::set<TileIndex>& to_be_made, MasterStore& masters,
                    Journal& journal, Reporter& reporter)
      : capture_(input.screenshots->capture),
        source_(*input.source),
        frames_(*input.frames),
        to_be_made_(to_be_made),
        masters_(masters),
        journal_(journal),
        reporter_(reporter) {}

  void accept(const Tile& tile) override;

  /// Waits for the screenshots that were too new, and tries them once more.
  void finish();

  [[nodiscard]] std::size_t removed() const { return removed_; }
  [[nodiscard]] std::size_t still_needed() const { return stored_.size() - released_.size(); }

 private:
  [[nodiscard]] bool may_be_written_to(TileIndex tile) const;
  bool is_unchanged(TileIndex tile, Digest content);
  std::map<TileIndex, Digest> release_around(TileIndex tile, Digest content);
  void remove(TileIndex tile, Digest content);

  const Capture& capture_;
  const TileSource& source_;
  FrameCheck& frames_;
  const std::set<TileIndex>& to_be_made_;
  MasterStore& masters_;
  Journal& journal_;
  Reporter& reporter_;
  std::mutex mutex_;
  std::map<TileIndex, Digest> stored_;  ///< The screenshots whose masters are safe.
  std::set<TileIndex> released_;
  std::vector<TileIndex> too_new_;
  std::atomic<std::size_t> removed_ = 0;
};

}  // namespace tilewright
