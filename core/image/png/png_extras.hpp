#pragma once

#include "core/image/formats/file_parts.hpp"

namespace tilewright {

/// The features of a PNG that read_png_window does not implement.
struct PngExtras {
  bool is_turned = false;         ///< Its Exif orientation asks for a turn or a flip.
  bool has_clear_colour = false;  ///< One colour stands for transparency.
};

/// Scans the chunks before the pixels. It ignores damage, which the decoder reports.
PngExtras read_png_extras(const FileParts& file);

}  // namespace tilewright
