#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>

namespace tilewright {

/// A tile's column and row within its level. x grows east and z north; both may be negative.
struct TileIndex {
  int x = 0;
  int z = 0;

  /// The shift rounds down below zero too, which division would not.
  [[nodiscard]] TileIndex ancestor(int levels_up) const { return {x >> levels_up, z >> levels_up}; }
  friend auto operator<=>(const TileIndex&, const TileIndex&) = default;
};

/// A tile of the pyramid. LOD 0 is the finest level.
struct TileId {
  int lod = 0;
  TileIndex index;
  friend auto operator<=>(const TileId&, const TileId&) = default;
};

/// A rectangle of tiles that includes both corners. It is empty by default.
struct TileRange {
  TileIndex south_west{0, 0};
  TileIndex north_east{-1, -1};

  static TileRange around(std::span<const TileIndex> tiles) {
    if (tiles.empty()) return {};
    TileRange range{tiles.front(), tiles.front()};
    for (const TileIndex tile : tiles) {
      range.south_west = {std::min(range.south_west.x, tile.x), std::min(range.south_west.z, tile.z)};
      range.north_east = {std::max(range.north_east.x, tile.x), std::max(range.north_east.z, tile.z)};
    }
    return range;
  }

  [[nodiscard]] int columns() const { return std::max(0, north_east.x - south_west.x + 1); }
  [[nodiscard]] int rows() const { return std::max(0, north_east.z - south_west.z + 1); }
  [[nodiscard]] std::int64_t count() const { return std::int64_t{columns()} * rows(); }
  [[nodiscard]] bool contains(TileIndex tile) const {
    return tile.x >= south_west.x && tile.x <= north_east.x && tile.z >= south_west.z &&
           tile.z <= north_east.z;
  }
  [[nodiscard]] TileRange ancestors(int levels_up) const {
    return {south_west.ancestor(levels_up), north_east.ancestor(levels_up)};
  }
  [[nodiscard]] TileRange overlap(const TileRange& other) const {
    return {{std::max(south_west.x, other.south_west.x), std::max(south_west.z, other.south_west.z)},
            {std::min(north_east.x, other.north_east.x), std::min(north_east.z, other.north_east.z)}};
  }
};

}  // namespace tilewright
