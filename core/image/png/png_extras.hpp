#pragma once

#include "core/image/formats/file_parts.hpp"

namespace tilewright {

/// What the chunks before a PNG's pixels ask for that read_png_window does not do.
struct PngExtras {
  bool is_turned = false;         ///< By the orientation in its Exif.
  bool has_clear_colour = false;  ///< One colour stands for transparency.
};

/// Checks nothing: damage is for the decoder to find.
PngExtras read_png_extras(const FileParts& file);

}  // namespace tilewright
