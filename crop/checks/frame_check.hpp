#pragma once

// Finds what is wrong with a capture. Start with FrameCheck, below, which each screenshot passes before it is
// cropped. reshoot_fit.hpp checks a replaced screenshot, and seams.hpp measures how well tiles join.

#include <map>
#include <mutex>
#include <set>

#include "core/error.hpp"
#include "crop/checks/fingerprint.hpp"
#include "crop/shot_set.hpp"

namespace tilewright {

/// Finds screenshots that decode and are wrong all the same: black, taken from another place than planned, or
/// a repeat of a neighbour's because the picture had not caught up with the camera. Any thread may call it.
class FrameCheck {
 public:
  explicit FrameCheck(const Capture& capture) : capture_(capture) {}

  /// Checks a screenshot of which `window` is already decoded. Throws InputError if it is suspect.
  void check(TileIndex camera, const PictureFile& file, const Image& decoded, PixelRect window);
  /// Reads and checks a screenshot. Throws InputError if it is suspect, damaged or of another size.
  void check(TileIndex camera);
  /// Throws InputError if a screenshot is damaged or of another size, without judging what it shows.
  void check_file(TileIndex camera) const;

  [[nodiscard]] bool has_passed(TileIndex camera);
  /// Deleted screenshots that have since turned out to be repeats, or may be.
  [[nodiscard]] const std::map<TileIndex, InputError>& doubted_tombstones() const {
    return doubted_tombstones_;
  }

  /// A screenshot's fingerprint, from its tombstone if it was deleted, or nullopt if neither can be read.
  std::optional<Fingerprint> fingerprint(TileIndex camera);

 private:
  enum class Copy { this_one, the_other, either };

  void require_own_view(TileIndex camera, const Fingerprint& print);
  [[nodiscard]] std::filesystem::path file_or_tombstone(TileIndex camera) const;
  [[nodiscard]] PixelRect centre_in(TileIndex camera, const PictureFile& file) const;
  std::optional<Fingerprint::Top> top(TileIndex camera);
  std::optional<Fingerprint> remember(TileIndex camera, const Image& centre);
  bool shows_same_view(const Fingerprint& print, TileIndex other);
  Copy which_is_the_copy(TileIndex camera, TileIndex duplicate, const Fingerprint& print);
  double fit_with_neighbours(TileIndex camera, bool in_row, const Fingerprint& print);

  const Capture& capture_;
  std::mutex mutex_;
  std::map<TileIndex, std::optional<Fingerprint::Top>> tops_;
  std::map<TileIndex, Fingerprint> prints_;
  std::set<TileIndex> passed_;
  std::map<TileIndex, InputError> doubted_tombstones_;
};

}  // namespace tilewright
