#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "core/digest.hpp"
#include "core/io/input_file.hpp"

namespace tilewright {

/// Parts of pictures that one step of a run has decoded and a later step will want. Any thread may call it.
class KeptPixels {
 public:
  /// For a capture of this many pictures.
  explicit KeptPixels(std::size_t pictures) : pictures_(pictures) {}

  /// Keeps `part` of a picture, if there is room. `decoded` is the picture's `window`, which must hold that
  /// part.
  void keep(const InputPicture& picture, const Image& decoded, PixelRect window, PixelRect part);

  /// Like PictureFile::read, but without decoding if those pixels were kept from the same bytes. They are
  /// then forgotten.
  Image read(InputPicture& picture, PixelRect window);

 private:
  struct Kept {
    PixelRect part;
    Image pixels;
  };

  std::optional<Kept> take(Digest content);

  std::size_t pictures_;
  std::mutex mutex_;
  std::map<Digest, Kept> kept_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace tilewright
