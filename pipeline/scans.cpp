#include "pipeline/scans.hpp"

#include "compress/sea/open_sea.hpp"
#include "compress/sea/sea_colour.hpp"
#include "compress/splitting_sink.hpp"

namespace tilewright {
namespace {

void run_scan(WalkRequest request, const std::string& task, TileSink& statistics, const Run& run) {
  request.task = task;
  request.pyramid = {};
  request.sinks = {&statistics};
  request.policy = {.dry_run = request.policy.dry_run};
  walk(request, run);  // The walk that follows meets the same faults, and reports them.
}

}  // namespace

std::optional<Sea> find_sea(WalkRequest request, const TileGrid& grid, Journal& journal, const Run& run) {
  std::vector<TileIndex> tiles;
  for (const Leaf& leaf : request.leaves) {
    if (!leaf.is_elsewhere) tiles.push_back(leaf.index);
  }
  tiles = sample_for_sea(std::move(tiles));
  const std::set<TileIndex> sample(tiles.begin(), tiles.end());
  std::erase_if(request.leaves, [&](const Leaf& leaf) { return !sample.contains(leaf.index); });

  TileStatistics water(water_question(grid), journal, request.policy.dry_run);
  run_scan(std::move(request), "Finding the sea's colour", water, run);
  return sea_from(water);
}

std::set<TileIndex> find_open_sea(WalkRequest request, const WorkState& state, const Sea& sea,
                                  Journal& journal, const Run& run) {
  const WorkState site = state.as_site();
  TileStatistics patches(patch_question(site.grid, sea), journal, request.policy.dry_run);
  SplittingSink splitter(state.split, {}, site.tiles, patches);
  run_scan(std::move(request), "Finding open sea", splitter, run);
  return open_sea_from(patches, site.grid);
}

ShadeMap find_hillshade(WalkRequest request, const WorkState& state, ShadeLevels levels, Journal& journal,
                        const Run& run) {
  TileStatistics slopes(slope_question(state.grid, state.altitude.value()), journal, request.policy.dry_run);
  run_scan(std::move(request), "Finding slopes", slopes, run);
  return shade_from_slopes(slopes, state.grid, state.tiles, levels);
}

}  // namespace tilewright
