#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/image/formats/file_parts.hpp"
#include "core/image/formats/picture_type.hpp"
#include "core/image/image.hpp"

// Reads and writes pictures through libvips. All functions here throw FormatError.
namespace tilewright {

/// Receives a row's number in the picture, and its pixels from the window's left edge.
using RowVisitor = std::function<void(int y, const std::uint8_t*)>;

/// Whether a picture's colour profile counts. A screenshot's is that of the screen, and says nothing of the
/// game.
enum class Profile { ignore, apply };

struct PictureHeader {
  PixelSize size;          ///< The size once the picture is turned upright.
  bool is_upright = true;  ///< Whether it is stored upright, and needs no turn.
};

/// Reads a picture's header, and no pixels.
PictureHeader probe_with_vips(const FileParts& file, PictureType type);
/// Reads a picture once, upright and from the top down, as 8-bit RGB or RGBA. Gamma is not applied.
class VipsReader {
 public:
  /// A file on disk is streamed, so it may be far larger than memory.
  VipsReader(FileParts file, PictureType type, Alpha alpha, Profile profile);
  ~VipsReader();

  [[nodiscard]] PixelSize size() const;
  [[nodiscard]] int channels() const;
  /// Warnings about what was left out or assumed, worded to follow the file's name.
  [[nodiscard]] const std::vector<std::string>& remarks() const;

  // A window must not start above the end of the one before.

  void for_each_row(PixelRect window, const RowVisitor& take);
  Image read(PixelRect window);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Gives the RGB pixels of one row. It is asked from the top down, give or take a few rows, and what it
/// returns must last until it is asked again.
using RowSource = std::function<const std::uint8_t*(int y)>;

/// Writes a PNG, JPEG, TIFF or WebP. Only WebP holds the whole picture.
void save_streamed(const std::filesystem::path& path, PictureType type, PixelSize size, int quality,
                   const RowSource& rows);

Bytes encode_webp(const Image& image, int quality);
Bytes encode_avif(const Image& image, int quality, bool subsample_chroma);

}  // namespace tilewright
