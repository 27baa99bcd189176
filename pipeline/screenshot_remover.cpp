#include "pipeline/screenshot_remover.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <thread>

#include "core/error.hpp"
#include "core/input_file.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

namespace tilewright {

ScreenshotRemover::ScreenshotRemover(const Input& input, const std::set<TileIndex>& to_be_made,
                                     bool keeps_suspect, MasterStore& masters, Journal& journal,
                                     Reporter& reporter)
    : capture_(input.screenshots->capture),
      source_(*input.source),
      frames_(*input.frames),
      to_be_made_(to_be_made),
      keeps_suspect_(keeps_suspect),
      masters_(masters),
      journal_(journal),
      reporter_(reporter) {
  for (const TileIndex tile : to_be_made) {
    if (const std::optional<TileIndex> before = capture_.shot_before(tile))
      shot_after_.emplace(*before, tile);
  }
}

void ScreenshotRemover::accept(const Tile& tile) {
  if (tile.id.lod != 0 || capture_.picture_of(tile.id.index) == nullptr) return;
  const std::optional<MasterLabel> label = masters_.secure(tile.id);
  // A damaged reshoot has the master of the picture before it, or a fill, and fails this comparison.
  if (!label || label->recipe != source_.recipe() || !is_unchanged(tile.id.index, label->input)) return;

  for (const auto& [released, content] : release_around(tile.id.index, label->input)) {
    if (capture_.picture_of(released)->has_rival) continue;
    if (may_be_written_to(released)) {
      const std::lock_guard lock(mutex_);
      too_new_.push_back(released);
    } else {
      remove(released, content);
    }
  }
}

std::map<TileIndex, Digest> ScreenshotRemover::release_around(TileIndex tile, Digest content) {
  const std::lock_guard lock(mutex_);
  stored_[tile] = content;
  const auto settled = [this](TileIndex other) { return is_settled(other); };
  std::vector<TileIndex> candidates = source_.waits_for(tile);
  candidates.push_back(tile);
  for (auto [next, end] = shot_after_.equal_range(tile); next != end; ++next)
    candidates.push_back(next->second);
  std::map<TileIndex, Digest> released;
  for (const TileIndex candidate : candidates) {
    if (stored_.contains(candidate) && std::ranges::all_of(source_.waits_for(candidate), settled) &&
        !could_repeat_a_lost_view(candidate) && released_.insert(candidate).second) {
      released[candidate] = stored_[candidate];
    }
  }
  return released;
}

/// If the shot before it is missing or damaged, only that one's reshoot can show that this is no repeat.
bool ScreenshotRemover::could_repeat_a_lost_view(TileIndex tile) const {
  const std::optional<TileIndex> before = capture_.shot_before(tile);
  if (!before || keeps_suspect_) return false;
  if (capture_.picture_of(*before) != nullptr) return !is_settled(*before);
  return !capture_.files.shots.contains(capture_.grid.camera_of(*before));
}

bool ScreenshotRemover::is_sound(TileIndex tile) {
  try {
    if (!keeps_suspect_ && !frames_.has_passed(tile)) frames_.check(tile);
    return true;
  } catch (const InputError& fault) {
    const std::lock_guard lock(mutex_);
    faults_.emplace(tile, fault);
    return false;
  }
}

void ScreenshotRemover::finish() {
  if (!too_new_.empty()) std::this_thread::sleep_for(file_settling_time);
  parallel_for(too_new_.size(), 1, [this](std::size_t i) {
    const TileIndex tile = too_new_[i];
    if (!may_be_written_to(tile)) return remove(tile, stored_.at(tile));
    reporter_.warn(fmt::format("kept {}, which may still be being written", to_text(capture_.path_of(tile))));
  });
}

bool ScreenshotRemover::may_be_written_to(TileIndex tile) const {
  const std::optional<FileStatus> status = status_of(capture_.path_of(tile));
  return status && (std::chrono::system_clock::now() - status->modified < file_settling_time ||
                    is_open_for_writing(capture_.path_of(tile)));
}

bool ScreenshotRemover::is_unchanged(TileIndex tile, Digest content) {
  try {
    return InputPicture(capture_.files.folder, capture_.picture_of(tile)->file, journal_).digest() == content;
  } catch (const InputError&) {
    return false;
  }
}

void ScreenshotRemover::remove(TileIndex tile, Digest content) {
  const Screenshot& shot = *capture_.picture_of(tile);
  const std::filesystem::path path = capture_.path_of(tile);
  const std::optional<FileStatus> before = status_of(path);
  if (!before || !is_unchanged(tile, content) || !is_sound(tile)) return;

  const std::string stem = screenshot_stem(capture_.files.prefix, capture_.grid.camera_of(tile));
  const std::filesystem::path marker = shot.marker.empty() ? path.parent_path() / to_path(stem + ".done")
                                                           : capture_.files.folder / to_path(shot.marker);
  // With it, a later repeat of this view is still recognised.
  const std::optional<Fingerprint> print = frames_.fingerprint(tile);
  write_file(marker, bytes_of(marker_text(shot, print ? to_text(*print) : "", capture_.frame)));
  make_durable(marker.parent_path(), marker.filename());
  // Syncing takes a while, in which the capture may have shot this position again.
  if (status_of(path).value_or(FileStatus{}).stamp != before->stamp) return;
  remove_file(path);
  ++removed_;
}

}  // namespace tilewright
