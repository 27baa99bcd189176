#pragma once

#include <optional>

#include "capture/simulator/solids.hpp"

namespace tilewright {

struct SolidSettings {
  Metres step;  ///< Most towers and barns stand on the seams between cameras, which are this far apart.
  Metres house_height;
};

struct IslandSettings {
  WorldRect area;     ///< The area that the island mostly fills.
  WorldRect visible;  ///< All that any camera sees.
  Metres detail;      ///< The ground under one pixel.
  Metres relief;  ///< Roughly the highest hill. At 0, trees and houses are flat too, unless they are solid.

  bool has_trees = true;
  std::uint64_t seed = 0;
  std::optional<SolidSettings> solid;
};

/// A generated world, ready to be photographed.
struct Island {
  Settlement settlement;
  /// With solids, `colours` and `surface` have only the ground under them.
  std::optional<Solids> solids;
  Raster<cv::Vec3b> colours;
  Raster<float> terrain;    ///< Metres above the sea, whose surface is 0.
  Raster<float> surface;    ///< The terrain with the trees on it.
  Raster<float> foliage;    ///< 1 on a treetop, and 0 elsewhere.
  Raster<float> elevation;  ///< Landform::elevation, which does not depend on the relief.
};

Island generate_island(const IslandSettings& settings, int jobs);

}  // namespace tilewright
