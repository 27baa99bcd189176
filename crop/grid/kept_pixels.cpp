#include "crop/grid/kept_pixels.hpp"

namespace tilewright {
namespace {

constexpr std::size_t most_kept_bytes = 400'000'000;
/// In a larger capture, what fits would save too little time to be worth its memory.
constexpr std::size_t most_pictures_to_keep_from = 1000;

}  // namespace

void KeptPixels::keep(const InputPicture& picture, const Image& decoded, PixelRect window, PixelRect part) {
  if (pictures_ > most_pictures_to_keep_from) return;
  const std::size_t size = part.size().area() * static_cast<std::size_t>(decoded.channels());
  if (bytes_ + size > most_kept_bytes) return;
  Kept kept{part, decoded.cropped(part.within(window))};
  const std::lock_guard lock(mutex_);
  if (bytes_ + size > most_kept_bytes) return;  // Another thread took the room during the copy.
  if (kept_.try_emplace(picture.digest(), std::move(kept)).second) bytes_ += size;
}

Image KeptPixels::read(InputPicture& picture, PixelRect window) {
  std::optional<Kept> kept = take(picture.digest());
  if (!kept || !window.within(kept->part).lies_in(kept->part.size())) return picture.file().read(window);
  return window.size() == kept->part.size() ? std::move(kept->pixels)
                                            : kept->pixels.cropped(window.within(kept->part));
}

std::optional<KeptPixels::Kept> KeptPixels::take(Digest content) {
  const std::lock_guard lock(mutex_);
  auto entry = kept_.extract(content);
  if (entry.empty()) return std::nullopt;
  bytes_ -= entry.mapped().pixels.bytes().size();
  return std::move(entry.mapped());
}

}  // namespace tilewright
