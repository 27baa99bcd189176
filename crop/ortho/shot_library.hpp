#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/io/journal.hpp"
#include "crop/decode_cache.hpp"
#include "crop/ortho/earlier_masters.hpp"
#include "crop/relief/detail_pyramid.hpp"
#include "crop/sources/screenshot_source.hpp"

namespace tilewright {

/// Part of a screenshot.
struct DecodedShot {
  Image colours;
  ShotPoint first;  ///< The first pixel's centre, from the screenshot's.
  DetailPyramid detail;
};

/// A capture's screenshots, for work that needs several at once. Any thread may call it.
class ShotLibrary {
 public:
  enum class Part {
    own_tile,
    /// With the detail of the tiles to the west and east. They lie in rows that are inflated anyway.
    row,
    whole,
    whole_with_detail,
  };

  /// It keeps the last `views_to_keep` that were asked for.
  ShotLibrary(const Capture& capture, const CropSettings& settings, EarlierMasters masters,
              std::size_t shots_to_keep);

  [[nodiscard]] const Capture& capture() const { return capture_; }
  [[nodiscard]] Pixels pitch() const { return pitch_.x; }
  [[nodiscard]] PerAxis<Pixels> pitches() const { return pitch_; }
  [[nodiscard]] const EarlierMasters& masters() const { return masters_; }
  [[nodiscard]] bool is_on_disk(TileIndex camera) const { return capture_.picture_of(camera) != nullptr; }
  /// Also if only its master is left. Deleting a screenshot does not change this, nor its digest.
  [[nodiscard]] bool has(TileIndex camera) const { return is_on_disk(camera) || masters_.input(camera); }

  // These throw InputError for a damaged screenshot.

  /// The library must have the camera.
  Digest digest(TileIndex camera);
  /// The screenshot must be on disk.
  std::shared_ptr<const DecodedShot> load(TileIndex camera, Part part);

 private:
  [[nodiscard]] DecodedShot decode(TileIndex camera, Part part) const;

  const Capture& capture_;
  PerAxis<Pixels> pitch_;
  FrameCheck* check_;
  EarlierMasters masters_;
  DecodeCache<std::pair<TileIndex, Part>, DecodedShot> decoded_;
  std::mutex mutex_;
  std::map<TileIndex, Digest> digests_;
};

}  // namespace tilewright
