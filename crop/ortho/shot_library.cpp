#include "crop/ortho/shot_library.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/image/resample.hpp"
#include "core/io/input_file.hpp"
#include "core/text/text.hpp"
#include "crop/relief/coarse/stereo_pair.hpp"

namespace tilewright {
namespace {

/// The pixels beyond a tile's edge that drawing it reads.
double sampling_margin(const CropSettings& settings) {
  constexpr double for_cubic_and_rounding = 4;
  return for_cubic_and_rounding +
         (settings.tile_size ? resampling_reach(settings.pitch.x.value / *settings.tile_size) : 0);
}

}  // namespace

ShotLibrary::ShotLibrary(const Capture& capture, const CropSettings& settings, EarlierMasters masters,
                         std::size_t shots_to_keep)
    : capture_(capture),
      pitch_(settings.pitch),
      sampling_margin_(sampling_margin(settings)),
      check_(settings.check),
      masters_(std::move(masters)),
      decoded_(shots_to_keep) {}

Digest ShotLibrary::digest(TileIndex camera) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = digests_.find(camera); known != digests_.end()) return known->second;
  }
  const Screenshot* shot = capture_.picture_of(camera);
  return remember(camera, shot != nullptr ? capture_.open(camera).digest() : masters_.input(camera).value());
}

/// A screenshot keeps its first digest for the whole run, so the next run notices if it changed meanwhile.
Digest ShotLibrary::remember(TileIndex camera, Digest found) {
  const std::lock_guard lock(mutex_);
  return digests_.try_emplace(camera, found).first->second;
}

std::shared_ptr<const DecodedShot> ShotLibrary::load(TileIndex camera, Part part) {
  // Only matching asks for a screenshot again, and memory that is used again is quicker than new memory.
  if (part != Part::for_matching) return std::make_shared<DecodedShot>(decode(camera, part));
  return decoded_.get(camera, [&] { return decode(camera, part); });
}

/// The pixels to decode of a picture that lies at `place` in the frame.
PixelRect ShotLibrary::window_of(Part part, PixelRect place) const {
  constexpr double pitches_for_neighbours = 1.75;
  const cv::Point2d pitch(pitch_.x.value, pitch_.z.value);
  const cv::Point2d centre(capture_.frame.width / 2.0 - place.left, capture_.frame.height / 2.0 - place.top);
  const auto reaching = [&](cv::Point2d reach) {
    return cv::Rect(cv::Point(centre - reach), cv::Point(centre + reach)) &
           cv::Rect(0, 0, place.width, place.height);
  };
  if (part == Part::level_tile)
    return to_pixel_rect(reaching(pitch / 2 + cv::Point2d(sampling_margin_, sampling_margin_)));
  const cv::Rect own = reaching(pitch * max_inverse_depth / 2);
  if (part == Part::own_tile) return to_pixel_rect(own);
  const cv::Rect wide = reaching(pitch * pitches_for_neighbours);
  return to_pixel_rect(part == Part::for_matching ? wide : cv::Rect(wide.x, 0, wide.width, own.br().y));
}

DecodedShot ShotLibrary::decode(TileIndex camera, Part part) {
  const Screenshot& shot = *capture_.picture_of(camera);
  InputPicture picture = capture_.open(camera);
  remember(camera, picture.digest());
  const PictureFile& file = picture.file();
  const PixelSize frame = capture_.frame;
  const PixelRect place = capture_.place_in_frame(shot, file);
  if (place.width < std::lround(pitch_.x.value) || place.height < std::lround(pitch_.z.value)) {
    throw InputError(
        file.path(),
        fmt::format("it is {} pixels and a tile needs {:.0f}", to_text(file.size()), pitch_.x.value),
        "Check the pitch, or supply the whole screenshot");
  }

  const PixelRect window = window_of(part, place);
  DecodedShot decoded{capture_.kept().read(picture, window),
                      {place.left + window.left + (1 - frame.width) / 2.0,
                       place.top + window.top + (1 - frame.height) / 2.0}};
  if (check_ != nullptr) check_->check(camera, file, decoded.colours, window);
  if (part == Part::for_exposure && kept_part_) {
    const PixelRect wanted = window_of(*kept_part_, place);
    if (wanted.within(window).lies_in(window.size()))
      capture_.kept().keep(picture, decoded.colours, window, wanted);
  }
  if (part == Part::for_matching)
    decoded.features = features_of(decoded.colours, decoded.first, frame, pitch_.x);
  return decoded;
}

}  // namespace tilewright
