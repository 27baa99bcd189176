#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "core/limits.hpp"

namespace tilewright {

/// A tile's column and row within its level. x grows east and z north; both may be negative.
struct TileIndex {
  int x = 0;
  int z = 0;

  /// The shift rounds down below zero too, which division would not.
  [[nodiscard]] TileIndex ancestor(int levels_up) const { return {x >> levels_up, z >> levels_up}; }
  [[nodiscard]] TileIndex moved(int east, int north) const { return {x + east, z + north}; }
  [[nodiscard]] std::vector<TileIndex> side_neighbours() const {
    return {moved(1, 0), moved(-1, 0), moved(0, 1), moved(0, -1)};
  }
  /// The 3x3 block around this tile, column by column.
  [[nodiscard]] std::vector<TileIndex> block() const;

  /// The tile's place in Z-order, which interleaves the bits of row and column. The offset keeps each
  /// parent's children together below zero too.
  [[nodiscard]] std::uint64_t depth_first_rank() const {
    constexpr std::int64_t offset = std::int64_t{1} << 31;
    const auto column = static_cast<std::uint64_t>(x + offset);
    const auto row = static_cast<std::uint64_t>(z + offset);
    std::uint64_t rank = 0;
    for (int bit = 31; bit >= 0; --bit) rank = rank << 2 | (row >> bit & 1) << 1 | (column >> bit & 1);
    return rank;
  }

  friend auto operator<=>(const TileIndex&, const TileIndex&) = default;
};

/// A tile of the pyramid. LOD 0 is the finest level.
struct TileId {
  int lod = 0;
  TileIndex index;
  friend auto operator<=>(const TileId&, const TileId&) = default;
};

inline int saturated_index(double whole) {
  return static_cast<int>(std::clamp<double>(whole, -limits::tile_index, limits::tile_index));
}

/// A rectangle of tiles that includes both corners. It is empty by default.
struct TileRange {
  TileIndex south_west{0, 0};
  TileIndex north_east{-1, -1};

  static TileRange everywhere() {
    return {{-limits::tile_index, -limits::tile_index}, {limits::tile_index, limits::tile_index}};
  }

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
  [[nodiscard]] int longer_side() const { return std::max(columns(), rows()); }
  [[nodiscard]] std::int64_t count() const { return std::int64_t{columns()} * rows(); }
  [[nodiscard]] bool contains(TileIndex tile) const {
    return tile.x >= south_west.x && tile.x <= north_east.x && tile.z >= south_west.z &&
           tile.z <= north_east.z;
  }
  /// Lists the tiles column by column.
  [[nodiscard]] std::vector<TileIndex> tiles() const {
    std::vector<TileIndex> all;
    all.reserve(static_cast<std::size_t>(count()));
    for (int i = 0; i < count(); ++i) all.push_back(south_west.moved(i / rows(), i % rows()));
    return all;
  }

  [[nodiscard]] TileRange ancestors(int levels_up) const {
    return {south_west.ancestor(levels_up), north_east.ancestor(levels_up)};
  }
  /// The smallest range that holds both ranges. Neither may be empty.
  [[nodiscard]] TileRange joined(const TileRange& other) const {
    return around(std::array{south_west, north_east, other.south_west, other.north_east});
  }

  [[nodiscard]] TileRange overlap(const TileRange& other) const {
    return {{std::max(south_west.x, other.south_west.x), std::max(south_west.z, other.south_west.z)},
            {std::min(north_east.x, other.north_east.x), std::min(north_east.z, other.north_east.z)}};
  }
};

inline std::vector<TileIndex> TileIndex::block() const {
  return TileRange{moved(-1, -1), moved(1, 1)}.tiles();
}

}  // namespace tilewright
