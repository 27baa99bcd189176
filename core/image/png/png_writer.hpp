#pragma once

#include <string_view>

#include "core/image/image.hpp"

namespace tilewright {

enum class PngEffort {
  /// For masters and simulated screenshots. The bytes, though not the pixels, depend on the processor.
  quick,
  /// For sites: smaller, and the same bytes everywhere.
  compact,
};

/// Encodes a PNG. `comment` goes into a text chunk directly after the header, and `attachment` into a private
/// chunk.
Bytes encode_png(const Image& image, PngEffort effort, std::string_view comment = {},
                 ByteView attachment = {});

}  // namespace tilewright
