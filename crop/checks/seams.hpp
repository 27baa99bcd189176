#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/image/image.hpp"
#include "core/reporter.hpp"
#include "core/units.hpp"
#include "crop/grid/picture_grid.hpp"

namespace tilewright {

/// The mismatch between two neighbouring tiles.
struct Seam {
  TileIndex tile;  ///< The western or southern of the two tiles.
  bool runs_north = false;
  WorldPoint middle;
  /// How far apart the two tiles put the same ground, as a root mean square along the seam. It is absent on
  /// blank ground, and where the tiles do not overlap.
  std::optional<Metres> jump;
  double brightness = 0;  ///< The share by which their brightness differs on average.
};

struct SeamReport {
  PictureGrid grid;
  std::vector<Seam> seams;
  std::vector<InputError> damaged;
};

/// The cells whose seams are compared.
struct SeamedCells {
  PictureGrid grid;
  PixelSize size;
  PixelSize margin;
  /// Draws a cell with its margin, as RGBA that is transparent where the picture ends. Without any margin it
  /// may be RGB. Throws InputError.
  std::function<Image(TileIndex)> draw;
};

/// Draws each cell a little past its edges, and compares the ground that neighbours then share, so it needs
/// no reference map. Along an axis with no margin, the pixels on either side of the seam are compared.
SeamReport measure_seams(const SeamedCells& cells, std::vector<TileIndex> tiles, const Run& run);

}  // namespace tilewright
