#pragma once

#include <optional>

#include "core/image/image.hpp"

// The fast path for JPEG. libvips takes as long to set up a tile's decoding as libjpeg takes to do it. Both
// functions return nullopt for all but a flawless colour JPEG without Exif, and leave the rest to libvips.
namespace tilewright {

std::optional<PixelSize> probe_plain_jpeg(ByteView file);

/// Decodes the whole file, so that damage anywhere is noticed, and returns `window` of it.
std::optional<Image> read_plain_jpeg(ByteView file, PixelRect window);

}  // namespace tilewright
