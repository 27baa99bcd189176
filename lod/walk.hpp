#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/reporter.hpp"
#include "core/tiles/pyramid.hpp"
#include "core/tiles/tile_flow.hpp"
#include "lod/masters/master_store.hpp"

// This folder builds the pyramid of levels of detail (LODs). Start with `walk`, which every tile command
// runs. merge.hpp makes a parent from its children, shard.hpp splits the work, and masters/ stores the
// results.

namespace tilewright {

/// A LOD 0 tile.
struct Leaf {
  TileIndex index;
  /// Unset if the source has no input for this tile, so that its master is all there is.
  std::optional<Provenance> from;
  /// Another shard makes it, so this walk leaves out the tile and all that lies above it.
  bool is_elsewhere = false;
};

struct WalkRequest {
  std::string task;  ///< The name under which progress is shown.
  std::vector<Leaf> leaves;
  Pyramid pyramid;
  Digest recipe;                   ///< The recipe that a LOD 0 master must have.
  std::set<Digest> older_recipes;  ///< Also accepted for a master that cannot be made again.
  TileSource* source = nullptr;    ///< Needed if any leaf has an input.
  MasterStore* masters = nullptr;  ///< If null, every tile is made and none is stored.
  std::vector<TileSink*> sinks;
  RebuildPolicy policy;
};

struct WalkResult {
  std::vector<TileId> tiles;  ///< Every tile that exists, sorted.
  std::size_t leaves_made = 0;
  std::size_t parents_made = 0;
  std::set<TileIndex> filled;  ///< Leaves that were filled from their neighbours.
  /// How many leaves were made without a neighbour whose screenshot is gone.
  std::size_t made_without_neighbours = 0;
  /// Inputs that could not be used. Such a tile keeps the master that it had, if any.
  std::map<TileIndex, InputError> faults;
};

/// Brings every tile of the pyramid up to date and hands it to the sinks. Each worker holds a few tiles a
/// level.
WalkResult walk(const WalkRequest& request, const Run& run);

}  // namespace tilewright
