#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "core/reporter.hpp"
#include "lod/masters/master_store.hpp"
#include "pipeline/retention/deletion_order.hpp"
#include "pipeline/source/capture_source.hpp"

namespace tilewright {

/// Carries out --delete-screenshots. A screenshot is deleted once its master is safe on disk, and so are
/// those of all tiles that could need it. The master is first recorded as an only copy, and a tombstone is
/// left.
class ScreenshotRemover : public TileSink {
 public:
  ScreenshotRemover(const CaptureSource& source, const std::set<TileIndex>& to_be_made,
                    std::set<TileIndex> spared, CaptureName name, WorkFolder& work, Reporter& reporter)
      : capture_(*source.capture),
        recipe_(source.tiles->recipe()),
        frames_(*source.frames),
        keeps_suspect_(source.crop.check == nullptr),
        spared_(std::move(spared)),
        name_(std::move(name)),
        masters_(*work.masters()),
        only_copies_(work.only_copies()),
        reporter_(reporter),
        order_(capture_, *source.tiles, to_be_made, !keeps_suspect_) {}

  void accept(const Tile& tile) override;

  /// Deletes the screenshots that were left for the end, after a wait if some were too new.
  void finish();

  [[nodiscard]] std::size_t removed() const { return removed_; }
  [[nodiscard]] std::size_t still_needed() const { return order_.still_needed(); }

  /// Screenshots whose masters an earlier run made, and that have since turned out to be repeats.
  [[nodiscard]] const std::map<TileIndex, InputError>& faults() const { return faults_; }

 private:
  [[nodiscard]] bool may_be_written_to(TileIndex tile) const;
  bool is_valid(TileIndex tile);
  bool is_unchanged(TileIndex tile, Digest content);
  void remove_or_defer(TileIndex tile);
  void remove(TileIndex tile);

  const Capture& capture_;
  Digest recipe_;
  FrameCheck& frames_;
  bool keeps_suspect_;
  std::set<TileIndex> spared_;
  CaptureName name_;
  MasterStore& masters_;
  const OnlyCopies& only_copies_;
  Reporter& reporter_;
  std::mutex mutex_;
  DeletionOrder order_;
  std::vector<TileIndex> too_new_;
  std::map<TileIndex, InputError> faults_;
  std::atomic<std::size_t> removed_ = 0;
};

}  // namespace tilewright
