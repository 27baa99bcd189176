#pragma once

// Reading and writing picture files. Start with PictureFile, which chooses the decoder: ../png for plain PNG,
// ../jpeg for plain JPEG, stb_image for BMP and TGA, and libvips for everything else.

#include <filesystem>

#include "core/image/formats/picture_type.hpp"
#include "core/image/image.hpp"

namespace tilewright {

/// A picture file of any supported type, held in memory. It is turned as its orientation says, and its colour
/// profile is ignored. Damage anywhere in it throws InputError.
class PictureFile {
 public:
  explicit PictureFile(const std::filesystem::path& path);
  PictureFile(std::filesystem::path path, Bytes bytes);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] ByteView bytes() const { return bytes_; }
  [[nodiscard]] PictureType type() const { return type_; }
  [[nodiscard]] PixelSize size() const { return size_; }
  /// Whether it is a JPEG whose bytes a site may take unchanged, since every browser shows what `read` gives.
  [[nodiscard]] bool can_pass_through() const;

  /// Decodes `window`, which must lie in the picture.
  [[nodiscard]] Image read(PixelRect window, Alpha alpha = Alpha::ignore) const;
  [[nodiscard]] Image read_all(Alpha alpha = Alpha::ignore) const {
    return read(PixelRect::covering(size_), alpha);
  }

 private:
  std::filesystem::path path_;
  Bytes bytes_;
  PictureType type_{};
  PixelSize size_;
  bool is_upright_ = true;
};

/// Decodes the top of a picture. Of a plain PNG it reads little more than those rows, so it misses damage
/// further down. Throws InputError.
Image read_first_rows(const std::filesystem::path& path, int rows);

/// The size of a picture, from its header alone. Throws InputError.
PixelSize probe_picture_size(const std::filesystem::path& path);

}  // namespace tilewright
