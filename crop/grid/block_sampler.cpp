#include "crop/grid/block_sampler.hpp"

namespace tilewright {

BlockSampler::BlockSampler(const GridPictures& pictures) {
  std::vector<TileIndex> cells = pictures.cells();
  std::erase_if(cells, [&](TileIndex cell) {
    const NamedPosition name = pictures.lattice().camera_of(cell);
    return std::max(std::abs(name.x), std::abs(name.z)) > limits::coordinate;
  });
  const TileIndex first = TileRange::around(cells).south_west;
  std::set<std::tuple<int, Digest, Block>> ordered;
  for (const TileIndex cell : cells) {
    for (const int between : {0, 1}) {
      const Block block{cell.x - ((cell.x - first.x + between) & 1),
                        cell.z - ((cell.z - first.z + between) & 1)};
      ordered.emplace(between, key_of(block), block);
    }
  }
  for (const auto& [between, scatter, block] : ordered) queue_.push_back(block);
  unused_.insert(queue_.begin(), queue_.end());
}

std::vector<Block> BlockSampler::next_batch() {
  constexpr std::size_t blocks_in_batch = 4;
  std::vector<Block> batch;
  for (; !queue_.empty() && batch.size() < blocks_in_batch; queue_.pop_front()) {
    if (unused_.erase(queue_.front()) > 0) batch.push_back(queue_.front());
  }
  return batch;
}

void BlockSampler::try_next_to(Block block) {
  for (const auto [east, north] : {std::array{2, 0}, {0, 2}, {-2, 0}, {0, -2}})
    queue_.push_front(block.moved(east, north));
}

}  // namespace tilewright
