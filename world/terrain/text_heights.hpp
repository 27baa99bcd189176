#pragma once

#include "world/terrain/heights.hpp"

// Files of heights that are text. parse_ascii_grid is the other reader.
namespace tilewright {

bool starts_as_ascii_grid(std::string_view text);

/// Lines of east, north and height in any order, which must lie on a regular grid of up to
/// limits::picture_side a side and fill a tenth of it. A header may give the columns another order. Throws
/// FormatError.
Heights parse_xyz(std::string_view text, Metres map_west = {});

}  // namespace tilewright
