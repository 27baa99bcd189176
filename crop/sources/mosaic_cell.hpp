#pragma once

#include "crop/geometry.hpp"
#include "crop/sources/mosaic.hpp"

namespace tilewright {

/// The decoded part of one picture of a mosaic.
struct DecodedCell {
  Image image;
  CanvasPoint corner;  ///< The image's top left corner.
};

/// Decodes a cell with up to `margin` more pixels on each side, checks it, and corrects its exposure. Throws
/// InputError.
DecodedCell decode_cell(const GridPictures& pictures, const Mosaic::Settings& settings, TileIndex cell,
                        int margin);

}  // namespace tilewright
