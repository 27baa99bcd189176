#include "lod/shard.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace tilewright {
namespace {

/// The bits of column and row in turn. The offset keeps each parent's children together below zero too.
std::uint64_t depth_first_rank(const Leaf& leaf) {
  constexpr std::int64_t offset = std::int64_t{1} << 31;
  const auto x = static_cast<std::uint64_t>(leaf.index.x + offset);
  const auto z = static_cast<std::uint64_t>(leaf.index.z + offset);
  std::uint64_t rank = 0;
  for (int bit = 31; bit >= 0; --bit) rank = rank << 2 | (z >> bit & 1) << 1 | (x >> bit & 1);
  return rank;
}

}  // namespace

std::string Shard::name() const { return fmt::format("{}-of-{}", number, count); }

void keep_to_shard(std::vector<Leaf>& leaves, Shard shard) {
  std::ranges::sort(leaves, {}, depth_first_rank);
  for (std::int64_t i = 0; i < std::ssize(leaves); ++i) {
    leaves[static_cast<std::size_t>(i)].is_elsewhere =
        i * shard.count / std::ssize(leaves) != shard.number - 1;
  }
}

}  // namespace tilewright
