#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/io/journal.hpp"
#include "crop/decode_cache.hpp"
#include "crop/ortho/earlier_masters.hpp"
#include "crop/relief/shot_features.hpp"
#include "crop/sources/screenshot_source.hpp"

namespace tilewright {

/// The decoded part of a screenshot.
struct DecodedShot {
  Image colours;
  ShotPoint first;        ///< The centre of the top left pixel of `colours`.
  ShotFeatures features;  ///< Empty except in Part::for_matching.
};

/// A capture's screenshots, for work that needs several at once. Any thread may call it.
class ShotLibrary {
 public:
  enum class Part {
    /// The own tile, if its ground is level.
    level_tile,
    /// The own tile, however high its ground lies.
    own_tile,
    /// The own tile and the eight around it, with their features.
    for_matching,
    /// As wide as for matching, and down to the bottom of the own tile. The neighbour to the south shows the
    /// seam from there on.
    for_exposure,
  };

  /// The library keeps Part::for_matching of the last `shots_to_keep` screenshots.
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
  /// Makes Part::for_exposure leave `part` with the capture, for the step that draws the tiles.
  void keep_for_tiles(Part part) { kept_part_ = part; }
  /// A hint that a screenshot's Part::for_matching will not be asked for again.
  void release(TileIndex camera) { decoded_.release(camera); }

 private:
  [[nodiscard]] PixelRect window_of(Part part, PixelRect place) const;
  [[nodiscard]] DecodedShot decode(TileIndex camera, Part part);
  Digest remember(TileIndex camera, Digest found);

  const Capture& capture_;
  PerAxis<Pixels> pitch_;
  double sampling_margin_;
  FrameCheck* check_;
  std::optional<Part> kept_part_;
  EarlierMasters masters_;
  DecodeCache<TileIndex, DecodedShot> decoded_;
  std::mutex mutex_;
  std::map<TileIndex, Digest> digests_;
};

}  // namespace tilewright
