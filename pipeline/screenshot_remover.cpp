#include "pipeline/screenshot_remover.hpp"

#include <fmt/core.h>

#include <thread>

#include "core/error.hpp"
#include "core/input_file.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

namespace tilewright {

void ScreenshotRemover::accept(const Tile& tile) {
  const Screenshot* shot = tile.id.lod == 0 ? capture_.picture_of(tile.id.index) : nullptr;
  if (shot == nullptr || shot->has_rival) return;
  if (!may_be_written_to(*shot)) return remove_if_stored(tile.id.index, *shot);
  const std::lock_guard lock(mutex_);
  too_new_.push_back(tile.id.index);
}

std::size_t ScreenshotRemover::finish() {
  if (!too_new_.empty()) std::this_thread::sleep_for(file_settling_time);
  parallel_for(too_new_.size(), 1, [this](std::size_t i) {
    const Screenshot& shot = *capture_.picture_of(too_new_[i]);
    if (!may_be_written_to(shot)) return remove_if_stored(too_new_[i], shot);
    reporter_.warn(fmt::format("kept {}, which may still be being written",
                               to_text(capture_.files.folder / to_path(shot.file))));
  });
  return removed_;
}

bool ScreenshotRemover::may_be_written_to(const Screenshot& shot) const {
  const std::filesystem::path path = capture_.files.folder / to_path(shot.file);
  const std::optional<FileStatus> status = status_of(path);
  return status && (std::chrono::system_clock::now() - status->modified < file_settling_time ||
                    is_open_for_writing(path));
}

bool ScreenshotRemover::is_safely_stored(TileIndex tile, const Screenshot& shot) {
  const std::optional<MasterLabel> label = masters_.secure({0, tile});
  try {
    // A damaged reshoot has the master of the picture before it, and fails this comparison.
    return label && label->recipe == recipe_ &&
           label->input == InputPicture(capture_.files.folder, shot.file, journal_).digest();
  } catch (const InputError&) {
    return false;
  }
}

void ScreenshotRemover::remove_if_stored(TileIndex tile, const Screenshot& shot) {
  const std::filesystem::path path = capture_.files.folder / to_path(shot.file);
  const std::optional<FileStatus> before = status_of(path);
  if (!before || !is_safely_stored(tile, shot)) return;

  const std::string stem = screenshot_stem(capture_.files.prefix, capture_.grid.camera_of(tile));
  const std::filesystem::path marker = shot.marker.empty() ? path.parent_path() / to_path(stem + ".done")
                                                           : capture_.files.folder / to_path(shot.marker);
  write_file(marker, bytes_of(marker_text(shot)));
  make_durable(marker.parent_path(), marker.filename());

  // Syncing takes a while, in which the capture may have shot this position again.
  if (status_of(path).value_or(FileStatus{}).stamp != before->stamp) return;
  remove_file(path);
  ++removed_;
}

}  // namespace tilewright
