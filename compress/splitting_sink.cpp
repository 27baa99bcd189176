#include "compress/splitting_sink.hpp"

namespace tilewright {

Pyramid SplittingSink::masters() const {
  return {pyramid_.levels, pyramid_.cap ? std::optional(split_.master_of(*pyramid_.cap)) : std::nullopt};
}

void SplittingSink::accept(const Tile& master) {
  if (split_.parts == 1) return next_.accept(master);
  if (pyramid_.cap && master.id == pyramid_.cap_id()) {
    // The masters' cap shows the tiles of the level below at half their size, and the site's is 2x2 of them.
    const TileRange shown = split_.tiles_of(masters().under_cap(pyramid_.levels - 1));
    return hand_on(master, master.id, pyramid_.cap->x - shown.south_west.x,
                   shown.north_east.z - (pyramid_.cap->z + 1));
  }
  const TileRange tiles = split_.tiles_of(master.id.index);
  for (const TileIndex tile : (master.id.lod == 0 ? tiles.overlap(wanted_) : tiles).tiles())
    hand_on(master, {master.id.lod, tile}, 2 * (tile.x - tiles.south_west.x),
            2 * (tiles.north_east.z - tile.z));
}

void SplittingSink::hand_on(const Tile& master, TileId id, int halves_east, int halves_south) {
  std::optional<TilePixels> part;
  const auto pixels = [&]() -> const TilePixels& {
    if (part) return *part;
    const Image& whole = master.pixels().image;
    const int size = whole.width() / split_.parts;
    // With an odd size, the cap alone can be half a pixel out.
    return part.emplace(TilePixels{without_needless_alpha(
        whole.cropped({halves_east * size / 2, halves_south * size / 2, size, size}))});
  };
  next_.accept({id, key_of(master.content, split_.parts, halves_east, halves_south), pixels});
}

}  // namespace tilewright
