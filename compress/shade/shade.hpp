#pragma once

// Shades a site's tiles, for --shade. Start with Shade, below, which blends a ShadeMap over each tile.
// shade_maps.hpp makes that map from a picture, from heights or from the recovered relief.

#include <memory>
#include <optional>
#include <vector>

#include "core/digest.hpp"
#include "core/image/image.hpp"
#include "core/tiles/sea.hpp"

namespace tilewright {

class WorldRaster;

/// Grey levels over part of the world, north up. Middle grey is neutral.
struct ShadeMap {
  static constexpr int neutral = 128;

  Image levels;  ///< An image with one channel.
  WorldRect ground;
};

/// Blends a map over tiles in overlay mode.
class Shade {
 public:
  /// A `strength` of 0 changes nothing.
  Shade(const ShadeMap& map, double strength);

  /// Leaves water of this colour unshaded, so that it still matches the background where sea is skipped.
  void spare(const Sea& sea) { sea_ = sea; }

  /// A digest of all that `apply` does to a tile of this ground.
  [[nodiscard]] Digest key(const WorldRect& ground, int tile_size) const;
  /// Shades a tile, and leaves its alpha as it is.
  void apply(const WorldRect& ground, Image& tile) const;

 private:
  std::shared_ptr<const WorldRaster> levels_;
  double strength_;
  std::optional<Sea> sea_;
};

}  // namespace tilewright
