#pragma once

#include <deque>
#include <set>

#include "crop/grid/grid_pictures.hpp"

namespace tilewright {

/// Two by two cells, named by the south-west one: four decodes give four pairs.
using Block = TileIndex;

/// A block's pairs of neighbours, each with the western or northern cell first.
inline std::array<std::pair<TileIndex, TileIndex>, 4> pairs_in(Block block) {
  const TileIndex east = block.moved(1, 0);
  const TileIndex north = block.moved(0, 1);
  const TileIndex north_east = block.moved(1, 1);
  return {{{block, east}, {north, block}, {north, north_east}, {north_east, east}}};
}

/// Hands out blocks scattered over a grid, and then the blocks between those, which hold the remaining pairs.
/// The order depends on positions alone.
class BlockSampler {
 public:
  explicit BlockSampler(const GridPictures& pictures);

  /// The next blocks to measure. Their number is fixed, so that the result does not depend on --jobs.
  std::vector<Block> next_batch();

  /// Moves a block's neighbours to the front. Land lies next to land, which matters for a small island in a
  /// wide sea.
  void try_next_to(Block block);

 private:
  std::deque<Block> queue_;
  std::set<Block> unused_;
};

}  // namespace tilewright
