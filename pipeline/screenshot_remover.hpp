#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "core/reporter.hpp"
#include "crop/capture.hpp"
#include "lod/master_store.hpp"

namespace tilewright {

/// --delete-screenshots. Removes each screenshot as soon as its master is safe, and leaves a marker.
class ScreenshotRemover : public TileSink {
 public:
  ScreenshotRemover(const Capture& capture, Digest recipe, MasterStore& masters, Journal& journal,
                    Reporter& reporter)
      : capture_(capture), recipe_(recipe), masters_(masters), journal_(journal), reporter_(reporter) {}

  void accept(const Tile& tile) override;

  /// Waits for the screenshots that were too new, and tries them once more. Returns how many were removed in
  /// all.
  std::size_t finish();

 private:
  [[nodiscard]] bool may_be_written_to(const Screenshot& shot) const;
  bool is_safely_stored(TileIndex tile, const Screenshot& shot);
  void remove_if_stored(TileIndex tile, const Screenshot& shot);

  const Capture& capture_;
  Digest recipe_;
  MasterStore& masters_;
  Journal& journal_;
  Reporter& reporter_;
  std::mutex mutex_;
  std::vector<TileIndex> too_new_;
  std::atomic<std::size_t> removed_ = 0;
};

}  // namespace tilewright
