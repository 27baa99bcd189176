#pragma once

#include "crop/grid/grid_pictures.hpp"
#include "crop/grid/picture_grid.hpp"

namespace tilewright {

/// Finds where the map ends within the outer pictures of a grid with a whole pitch. In the last column and
/// row, a picture may be cut short or may repeat the map's last pixel; with Alpha::keep, any side may also be
/// transparent beyond a straight edge. Where blank ground hides the place, the map's `extent` suggests one.
Padding find_padding(const GridPictures& pictures, const GridShape& shape, PixelSize frame, Alpha alpha,
                     const std::optional<Extent>& extent, const Run& run);

}  // namespace tilewright
