#include "lod/shard.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace tilewright {

std::string Shard::name() const { return fmt::format("{}-of-{}", number, count); }

void keep_to_shard(std::vector<Leaf>& leaves, Shard shard) {
  std::ranges::sort(leaves, {}, [](const Leaf& leaf) { return leaf.index.depth_first_rank(); });
  for (std::int64_t i = 0; i < std::ssize(leaves); ++i) {
    leaves[static_cast<std::size_t>(i)].is_elsewhere =
        i * shard.count / std::ssize(leaves) != shard.number - 1;
  }
}

}  // namespace tilewright
