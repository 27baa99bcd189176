#pragma once

#include <set>

#include "core/sea.hpp"
#include "lod/walk.hpp"

// Each is a walk over LOD 0 alone, with the source or masters of `plan`.
namespace tilewright {

std::optional<Sea> find_sea(WalkPlan plan, const TileGrid& grid, Journal& journal, const Run& run);

std::set<TileIndex> find_open_sea(WalkPlan plan, const TileGrid& grid, const Sea& sea, Journal& journal,
                                  const Run& run);

}  // namespace tilewright
