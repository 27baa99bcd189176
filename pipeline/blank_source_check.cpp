#include "pipeline/blank_source_check.hpp"

namespace tilewright {

void BlankSourceCheck::accept(const Tile& tile) {
  // The brightest that 12-bit values in 16-bit samples come out.
  constexpr std::uint8_t nearly_black = 16;
  if (tile.id.lod != 0 || has_light_) return;
  const Image& image = tile.pixels().image;
  const ByteView bytes = image.bytes();
  has_tile_ = true;
  if (is_transparent(image)) return;
  has_opaque_ = true;
  for (std::size_t i = 0; i < bytes.size(); i += static_cast<std::size_t>(image.channels())) {
    if (std::max({bytes[i], bytes[i + 1], bytes[i + 2]}) <= nearly_black ||
        (image.has_alpha() && bytes[i + 3] == 0))
      continue;
    has_light_ = true;
    return;
  }
}

std::optional<std::string> BlankSourceCheck::fault() const {
  if (!has_tile_ || has_light_) return std::nullopt;
  return has_opaque_ ? "is nearly black throughout. If it has 12-bit values in 16-bit samples, save it with "
                       "8 bits or the full range, or give --white-point 16"
                     : "is wholly transparent, so the map is empty. Some games save an alpha of 0; save it "
                       "without alpha";
}

}  // namespace tilewright
