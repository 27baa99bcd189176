#pragma once

// A PNG reader and writer for screenshots and masters, whose decoding is most of a build's time. Start with
// read_png_window, below, which decodes only what a tile needs. png_writer.hpp is the other direction.

#include "core/image/image.hpp"
#include "core/image/png/png_chunks.hpp"
#include "core/image/png/png_unfilter.hpp"

namespace tilewright {

/// Decodes part of a plain PNG, which must contain `window`, to RGB or RGBA. A PNG filter looks only left and
/// up, so nothing below the window is inflated and nothing right of it unfiltered. Throws FormatError.
Image read_png_window(const PngChunks& png, PixelRect window, int channels,
                      Unfilter unfilter = fastest_unfilter());

}  // namespace tilewright
