#pragma once

#include "core/tiles/tile_flow.hpp"

namespace tilewright {

/// The LOD 0 masters of earlier runs, which stand in for screenshots that are gone. Any thread may call
/// these.
struct EarlierMasters {
  /// The digest of the screenshot that a tile was made from.
  std::function<std::optional<Digest>(TileIndex)> input = [](TileIndex) { return std::nullopt; };
  std::function<std::optional<TilePixels>(TileIndex)> pixels = [](TileIndex) { return std::nullopt; };
};

}  // namespace tilewright
