#include "crop/ortho/shot_library.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/io/input_file.hpp"
#include "core/text/text.hpp"
#include "crop/relief/pair_match.hpp"

namespace tilewright {
namespace {

/// The part of a picture within `reach` of the frame's centre. `place` is where the picture lies in the
/// frame.
PixelRect window_within(cv::Point2d reach, PixelSize frame, PixelRect place) {
  const cv::Point2d centre(frame.width / 2.0 - place.left, frame.height / 2.0 - place.top);
  return to_pixel_rect(cv::Rect(cv::Point(centre - reach), cv::Point(centre + reach)) &
                       cv::Rect(0, 0, place.width, place.height));
}

}  // namespace

ShotLibrary::ShotLibrary(const Capture& capture, const CropSettings& settings, EarlierMasters masters,
                         std::size_t shots_to_keep)
    : capture_(capture),
      pitch_(settings.pitch),
      check_(settings.check),
      masters_(std::move(masters)),
      decoded_(shots_to_keep) {}

Digest ShotLibrary::digest(TileIndex camera) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = digests_.find(camera); known != digests_.end()) return known->second;
  }
  const Screenshot* shot = capture_.picture_of(camera);
  const Digest found = shot != nullptr ? capture_.open(camera).digest() : masters_.input(camera).value();
  const std::lock_guard lock(mutex_);
  return digests_.try_emplace(camera, found).first->second;
}

std::shared_ptr<const DecodedShot> ShotLibrary::load(TileIndex camera, Part part) {
  return decoded_.get({camera, part}, [&] { return decode(camera, part); });
}

DecodedShot ShotLibrary::decode(TileIndex camera, Part part) const {
  const Screenshot& shot = *capture_.picture_of(camera);
  const PictureFile file(capture_.path_of(camera));
  const PixelSize frame = capture_.frame;
  const PixelRect place = capture_.place_in_frame(shot, file);
  if (place.width < std::lround(pitch_.x.value) || place.height < std::lround(pitch_.z.value)) {
    throw InputError(
        file.path(),
        fmt::format("it is {} pixels and a tile needs {:.0f}", to_text(file.size()), pitch_.x.value),
        "Check the pitch, or supply the whole screenshot");
  }

  const double own_reach = max_inverse_depth / 2 * pitch_.x.value;
  const double row_reach = 1.85 * pitch_.x.value;  // Far enough to hold the tiles on either side.
  const bool is_whole = part == Part::whole || part == Part::whole_with_detail;
  const PixelRect own =
      is_whole ? PixelRect::covering(file.size()) : window_within({own_reach, own_reach}, frame, place);
  const PixelRect window = part == Part::row ? window_within({row_reach, own_reach}, frame, place) : own;
  const auto first_of = [&](PixelRect rect) {
    return ShotPoint(place.left + rect.left + (1 - frame.width) / 2.0,
                     place.top + rect.top + (1 - frame.height) / 2.0);
  };

  DecodedShot decoded{file.read(window), first_of(own)};
  if (check_ != nullptr) check_->check(camera, file, decoded.colours, window);
  if (part == Part::row || part == Part::whole_with_detail)
    decoded.detail = detail_of(decoded.colours, first_of(window), pitch_.x);
  if (part == Part::row)
    decoded.colours = decoded.colours.cropped({own.left - window.left, 0, own.width, own.height});
  return decoded;
}

}  // namespace tilewright
