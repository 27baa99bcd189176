#pragma once

#include <vector>

#include "core/image/formats/file_parts.hpp"
#include "core/image/formats/picture_type.hpp"
#include "core/units.hpp"

namespace tilewright {

/// A picture whose samples are measurements, such as heights.
struct GreySamples {
  PixelSize size;
  std::vector<float> values;  ///< The first band, in rows from the top. NaN where it is transparent.
  bool has_colour = false;    ///< Whether the other bands differ from the first.
};

/// Reads a PNG or a TIFF of up to limits::picture_side a side, at its full bit depth. Throws FormatError.
GreySamples read_grey_samples(const FileParts& file, PictureType type);

}  // namespace tilewright
