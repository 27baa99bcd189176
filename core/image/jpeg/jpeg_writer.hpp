#pragma once

// What is done with libjpeg directly. Start with encode_jpeg, below. plain_jpeg.hpp is the other direction.

#include "core/image/image.hpp"

namespace tilewright {

struct JpegSettings {
  int quality = 0;
  bool subsample_chroma = true;  ///< 4:2:0, or else 4:4:4.
  bool progressive = false;
};

/// Encodes an RGB image with optimised Huffman tables and no metadata.
Bytes encode_jpeg(const Image& image, const JpegSettings& settings);

}  // namespace tilewright
