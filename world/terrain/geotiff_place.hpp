#pragma once

#include "core/image/formats/tiff_tags.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

enum class GeoTiffPlace { none, in_degrees, placed };

/// Sets the position and the cells of `heights` if the tags give them in metres. Throws FormatError.
GeoTiffPlace place_by_geotiff(Heights& heights, const TiffTags& tags);

}  // namespace tilewright
