#pragma once

#include <set>
#include <vector>

#include "core/colour.hpp"
#include "core/digest.hpp"
#include "core/image.hpp"
#include "core/tile_grid.hpp"

namespace tilewright {

/// Grey levels over part of the world, north up. Middle grey is neutral.
struct ShadeMap {
  static constexpr int neutral = 128;

  Image levels;  ///< One channel.
  WorldRect ground;
};

/// Blends a map over tiles in overlay mode. Every tile of every level samples the same map by its position in
/// the world, so there is no step between them.
class Shade {
 public:
  /// A `strength` of 0 changes nothing.
  Shade(ShadeMap map, double strength);

  /// Eases the map to one level over open sea, which has no tiles to be shaded. Returns the sea's colour
  /// then.
  Colour level_over_sea(const std::set<TileIndex>& open_sea, const TileGrid& grid, Colour sea);

  /// Stands for all that `apply` does to a tile of this ground.
  [[nodiscard]] Digest key(const WorldRect& ground, int tile_size) const;
  /// Alpha stays as it is.
  void apply(const WorldRect& ground, Image& tile) const;

 private:
  struct Window;

  void make_halves();
  [[nodiscard]] Window window_for(const WorldRect& ground, int tile_size) const;

  WorldRect ground_;
  double strength_;
  std::vector<Image> halves_;  ///< The map, then each at half the size of the last.
};

}  // namespace tilewright
