#pragma once

#include <memory>

#include "core/digest.hpp"
#include "core/image/colour.hpp"
#include "core/image/image.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

class WorldRaster;

/// For --paint-sea: draws water over the ground below sea level, clear in the shallows and darker with depth.
/// It is for pictures that show the seabed.
class PaintedSea {
 public:
  static constexpr Colour default_deep_colour{0x12, 0x33, 0x52};

  PaintedSea(const Heights& heights, Metres sea_level, Colour deep_colour);

  [[nodiscard]] bool has_water() const { return darkest_depth_ > 0; }
  [[nodiscard]] Colour deep_colour() const { return deep_colour_; }

  /// A digest of all that `apply` does to a tile of this ground.
  [[nodiscard]] Digest key(const WorldRect& ground, int tile_size) const;

  /// Whether the tile of this ground has the deep colour, to a level or two, wherever it is on the map.
  [[nodiscard]] bool is_all_deep(const WorldRect& ground, const WorldRect& map, int tile_size) const;

  /// Paints the water over a tile, and leaves its alpha as it is.
  void apply(const WorldRect& ground, Image& tile) const;

 private:
  std::shared_ptr<const WorldRaster> depths_;
  WorldRect covered_;  ///< The ground under the heights, and one cell more. Nothing is painted beyond it.
  Colour deep_colour_;
  float darkest_depth_ = 0;  ///< The depth, in metres, from which the water has the deep colour.
};

}  // namespace tilewright
