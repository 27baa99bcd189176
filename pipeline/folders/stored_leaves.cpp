#include "pipeline/folders/stored_leaves.hpp"

#include <fmt/core.h>

namespace tilewright {
namespace {

std::vector<Leaf> stored_leaves(WorkFolder& work, const WorkState& state) {
  constexpr const char* remedy = "Run `tilewright crop` again, which makes what it can and names the rest";
  MasterStore& masters = *work.masters();
  const TileRange wanted = state.map ? state.grid.tiles_over(state.bounds()) : TileRange::everywhere();
  std::vector<Leaf> leaves;
  int found = 0;
  for (const TileIndex tile : masters.leaves()) {
    if (!state.tiles.contains(tile)) continue;
    const std::optional<MasterLabel> label = masters.label_of({0, tile});
    if (!label) throw Error(masters.path_of({0, tile}), "is damaged", remedy);
    if (!state.accepts(label->recipe)) continue;
    if (wanted.contains(tile)) leaves.push_back({tile, std::nullopt});
    ++found;
  }
  const std::filesystem::path& folder = work.path().value();
  if (!state.lod0_tiles) throw Error(folder, "is from a crop that did not finish", remedy);
  if (found < *state.lod0_tiles) {
    throw Error(folder,
                fmt::format("has {} of the {} LOD 0 masters that crop made", found, *state.lod0_tiles),
                remedy);
  }
  for (const auto& [tile, copy] : work.only_copies().all()) {
    if (state.tiles.contains(tile) && !masters.has({0, tile}))
      throw Error(masters.path_of({0, tile}), "is missing, and was an only copy", remedy);
  }
  if (leaves.empty()) throw Error(folder, "has no LOD 0 master on the map", "Check --map and --extent");
  return leaves;
}

}  // namespace

WalkRequest request_from_masters(const std::string& task, WorkFolder& work, const WorkState& state,
                                 RebuildPolicy policy) {
  return {.task = task,
          .leaves = stored_leaves(work, state),
          .recipe = state.recipe,
          .older_recipes = state.older_recipes,
          .masters = work.masters(),
          .policy = policy};
}

}  // namespace tilewright
