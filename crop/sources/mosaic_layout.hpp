#pragma once

#include "crop/geometry.hpp"
#include "crop/sources/mosaic_cut.hpp"

namespace tilewright {

/// Where a mosaic's cells and tiles lie on its canvas. Areas are in the frame of CanvasPoint.
struct MosaicLayout {
  const GridShape& shape;
  const MosaicCut& cut;

  /// A cell's area, without its padding.
  [[nodiscard]] cv::Rect2d area_of_cell(TileIndex cell) const;
  [[nodiscard]] cv::Rect2d area_of_tile(TileIndex tile) const;
  [[nodiscard]] bool has_whole_pitch() const;
  /// Whether tiles take the pictures' pixels one for one, without resampling.
  [[nodiscard]] bool copies_pixels() const;
  /// How many pixels beyond a tile's area resampling reads.
  [[nodiscard]] int reach() const;
  [[nodiscard]] TileRange tiles_over(TileIndex cell) const;
  [[nodiscard]] TileRange cells_under(TileIndex tile) const;
  /// The tile's pixels whose centres lie in the cell. The result may be empty.
  [[nodiscard]] PixelRect place_in_tile(TileIndex cell, TileIndex tile) const;
};

}  // namespace tilewright
