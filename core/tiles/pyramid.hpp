#pragma once

#include <optional>

#include "core/tiles/tile_index.hpp"

namespace tilewright {

/// The shape of a pyramid: `levels` levels in which the parent of tile i is floor(i / 2), and perhaps a cap.
struct Pyramid {
  int levels = 1;

  /// The cap is one more tile, over a 2x2 block of the top level; this is the block's south-west tile.
  /// Halving alone cannot give a single top tile, because tiles -1 and 0 never share a parent.
  std::optional<TileIndex> cap;

  /// Adds levels until at most 2x2 tiles cover `base`, and puts the cap over those.
  static Pyramid capped_over(const TileRange& base) {
    int lod = 0;
    while (base.ancestors(lod).columns() > 2 || base.ancestors(lod).rows() > 2) ++lod;
    const TileRange top = base.ancestors(lod);
    return {lod + 1, TileIndex{top.south_west.x, top.north_east.z - 1}};
  }

  [[nodiscard]] int levels_with_cap() const { return cap ? levels + 1 : levels; }
  [[nodiscard]] TileId cap_id() const { return {levels, {0, 0}}; }

  /// The tiles of level `lod` that lie under the cap. The pyramid must have one.
  [[nodiscard]] TileRange under_cap(int lod) const {
    if (lod == levels) return {cap_id().index, cap_id().index};
    const int scale = 1 << (levels - 1 - lod);
    const TileIndex first{cap.value().x * scale, cap.value().z * scale};
    return {first, {first.x + 2 * scale - 1, first.z + 2 * scale - 1}};
  }

  [[nodiscard]] std::optional<TileId> parent_of(TileId tile) const {
    if (tile.lod + 1 < levels) return TileId{tile.lod + 1, tile.index.ancestor(1)};
    if (cap && tile.lod + 1 == levels && under_cap(tile.lod).contains(tile.index)) return cap_id();
    return std::nullopt;
  }

  /// Which quarter of its parent a tile fills, in reading order from the north-west.
  [[nodiscard]] int quarter_of(TileId tile) const {
    const TileIndex first = cap && tile.lod + 1 == levels ? *cap : TileIndex{};
    return ((tile.index.x - first.x) & 1) + 2 * (1 - ((tile.index.z - first.z) & 1));
  }
};

}  // namespace tilewright
