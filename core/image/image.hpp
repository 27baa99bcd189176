#pragma once

// Pictures in memory, and what is done to them. Start with Image, below. formats/ reads and writes files of
// every supported type, png/ is the fast path for screenshots and masters, and jpeg/ that for tiles.

#include "core/bytes.hpp"
#include "core/units.hpp"

namespace tilewright {

/// 8-bit pixels in rows from the top, without padding. Alpha is the share of a pixel that was captured.
class Image {
 public:
  static constexpr int rgb = 3;
  static constexpr int rgba = 4;

  Image() = default;
  /// Allocates the pixels without initialising them.
  Image(PixelSize size, int channels)
      : size_(size), channels_(channels), pixels_(size.area() * static_cast<std::size_t>(channels)) {}

  [[nodiscard]] PixelSize size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] bool has_alpha() const { return channels_ == rgba; }
  [[nodiscard]] std::size_t row_bytes() const {
    return static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(channels_);
  }

  [[nodiscard]] ByteView bytes() const { return pixels_; }
  [[nodiscard]] std::span<std::uint8_t> bytes() { return pixels_; }
  [[nodiscard]] const std::uint8_t* at(int x, int y) const { return pixels_.data() + offset(x, y); }
  [[nodiscard]] std::uint8_t* at(int x, int y) { return pixels_.data() + offset(x, y); }

  [[nodiscard]] Image cropped(PixelRect window) const;

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return static_cast<std::size_t>(y) * row_bytes() + static_cast<std::size_t>(x * channels_);
  }

  PixelSize size_;
  int channels_ = rgb;
  Bytes pixels_;
};

/// Copies `count` pixels between RGB and RGBA in either direction. Added alpha is opaque.
void copy_pixels(const std::uint8_t* from, int from_channels, std::uint8_t* to, int to_channels, int count);

/// Whether the image has alpha, and that is zero throughout.
bool is_transparent(const Image& image);

/// Drops an alpha channel that is opaque throughout, so that equal pictures have equal bytes.
Image without_needless_alpha(Image image);

}  // namespace tilewright
