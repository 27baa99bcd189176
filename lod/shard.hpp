#pragma once

#include <string>
#include <vector>

#include "lod/walk.hpp"

namespace tilewright {

/// One of several runs that each make a part of the map.
struct Shard {
  int number = 1;  ///< Counted from 1.
  int count = 1;

  /// A name such as "2-of-3", for the shard's files.
  [[nodiscard]] std::string name() const;
};

/// Marks the leaves that belong to other shards. Each shard gets an equal stretch of the depth-first order,
/// which is a few whole subtrees, so only the tiles above the stretches' ends are left for the finishing run.
void keep_to_shard(std::vector<Leaf>& leaves, Shard shard);

}  // namespace tilewright
