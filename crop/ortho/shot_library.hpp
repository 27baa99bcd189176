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

/// The decoded part of a screenshot.
struct DecodedShot {
  Image colours;
  ShotPoint first;  ///< The centre of the top left pixel of `colours`.
  DetailPyramid detail;
};

/// A capture's screenshots, for work that needs several at once. Any thread may call it.
class ShotLibrary {
 public:
  enum class Part {
    own_tile,
    /// The own tile, plus the detail of those to the west and east, which lie in rows that are inflated
    /// anyway.
    row,
    whole,
    whole_with_detail,
  };

  /// The library keeps the last `shots_to_keep` decoded screenshots.
  ShotLibrary(const Capture& capture, const CropSettings& settings, EarlierMasters masters,
              std::size_t shots_to_keep);

  [[nodiscard]] const Capture& capture() const { return capture_; }
  [[nodiscard]] Pixels pitch() const { return pitch_.x; }
  [[nodiscard]] PerAxis<Pixels> pitches() const { return pitch_; }
  [[nodiscard]] const EarlierMasters& masters() const { return masters_; }
  [[nodiscard]] bool is_on_disk(TileIndex camera) const { return capture_.picture_of(camera) != nullptr; }
  /// Whether there is a screenshot or a master made from one. Deleting a screenshot changes neither this nor
  /// its digest.
  [[nodiscard]] bool has(TileIndex camera) const { return is_on_disk(camera) || masters_.input(camera); }

  // The next two throw InputError for a damaged screenshot.

  /// The digest of a screenshot's file. `has` must hold for the camera.
  Digest digest(TileIndex camera);
  /// Decodes part of a screenshot, unless it is kept. `is_on_disk` must hold for the camera.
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
