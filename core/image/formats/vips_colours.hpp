#pragma once

#include <string>
#include <vector>

#include "core/image/formats/vips_calls.hpp"
#include "core/image/formats/vips_picture.hpp"

namespace tilewright::vips {

struct Converted {
  ImageRef image;
  std::vector<std::string> remarks;  ///< Warnings about what was left out or assumed.
};

/// Opens a picture of any kind as 8-bit sRGB, with alpha if it has any and `alpha` keeps it. Throws
/// FormatError.
Converted load_as_rgb(const FileParts& file, PictureType type, Alpha alpha, Profile profile,
                      JpegWarnings warnings);

/// The bands of a loaded picture, by their meaning.
struct Bands {
  ImageRef colour;  ///< One band, three, or the four of CMYK.
  ImageRef alpha;   ///< Null if there is none.
  int unused = 0;
};

Bands sort_bands(const ImageRef& image, const FileParts& file, PictureType type);

}  // namespace tilewright::vips
