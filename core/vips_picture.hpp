#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "core/image.hpp"
#include "core/picture_type.hpp"

// All use of libvips. These throw FormatError.
namespace tilewright {

/// Takes a row's place in the picture, and its pixels from the window's left edge.
using RowVisitor = std::function<void(int y, const std::uint8_t*)>;

/// Reads a picture once, from the top down, as 8-bit RGB or RGBA. Gamma and colour profiles are not applied.
class VipsReader {
 public:
  /// `file` must outlive the reader.
  VipsReader(ByteView file, PictureType type, Alpha alpha);
  /// Streams the file, so it may be far larger than memory.
  VipsReader(const std::filesystem::path& path, PictureType type, Alpha alpha);
  ~VipsReader();

  [[nodiscard]] PixelSize size() const;
  [[nodiscard]] int channels() const;

  // A window must not start above the end of the one before.

  void for_each_row(PixelRect window, const RowVisitor& take);
  Image read(PixelRect window);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The first channel of a 16-bit PNG, in rows from the top. For height maps.
std::vector<std::uint16_t> decode_16_bits(ByteView png);

/// Gives the RGB pixels of one row. It is asked from the top down, give or take a few rows, and what it
/// returns must last until it is asked again.
using RowSource = std::function<const std::uint8_t*(int y)>;

/// Writes a PNG, JPEG, TIFF or WebP. Only WebP holds the whole picture.
void save_streamed(const std::filesystem::path& path, PictureType type, PixelSize size, int quality,
                   const RowSource& rows);

Bytes encode_webp(const Image& image, int quality);
Bytes encode_avif(const Image& image, int quality, bool subsample_chroma);

}  // namespace tilewright
