#include "core/image/image.hpp"

#include <cstring>

namespace tilewright {

Image Image::cropped(PixelRect window) const {
  Image part(window.size(), channels_);
  for (int y = 0; y < window.height; ++y) {
    std::memcpy(part.at(0, y), at(window.left, window.top + y), part.row_bytes());
  }
  return part;
}

void copy_pixels(const std::uint8_t* from, int from_channels, std::uint8_t* to, int to_channels, int count) {
  if (from_channels == to_channels) {
    std::memcpy(to, from, static_cast<std::size_t>(count) * static_cast<std::size_t>(to_channels));
    return;
  }
  for (int i = 0; i < count; ++i, from += from_channels, to += to_channels) {
    std::memcpy(to, from, Image::rgb);
    if (to_channels == Image::rgba) to[3] = 255;
  }
}

bool is_transparent(const Image& image) {
  const ByteView bytes = image.bytes();
  for (std::size_t alpha = 3; image.has_alpha() && alpha < bytes.size(); alpha += Image::rgba) {
    if (bytes[alpha] != 0) return false;
  }
  return image.has_alpha();
}

Image without_needless_alpha(Image image) {
  if (!image.has_alpha()) return image;
  const ByteView bytes = image.bytes();
  for (std::size_t alpha = 3; alpha < bytes.size(); alpha += Image::rgba) {
    if (bytes[alpha] != 255) return image;
  }
  Image opaque(image.size(), Image::rgb);
  copy_pixels(bytes.data(), Image::rgba, opaque.at(0, 0), Image::rgb, image.width() * image.height());
  return opaque;
}

}  // namespace tilewright
