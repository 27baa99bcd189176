#include "pipeline/leaf_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"
#include "pipeline/kept_masters.hpp"

namespace tilewright {
namespace {

bool is_beyond_limit(TileIndex tile, const TileGrid& grid) {
  const WorldRect ground = grid.ground_of({tile, tile});
  const auto limit = static_cast<double>(limits::coordinate);
  return std::max(ground.west, ground.south).value > limit ||
         std::min(ground.east, ground.north).value < -limit;
}

InputError beyond_limit(const std::filesystem::path& file) {
  return {file, fmt::format("its position is beyond the limit of {} m from the origin", limits::coordinate),
          "Rename or remove it"};
}

void report_off_grid(const Capture& capture, LeafPlan& plan, Reporter& reporter) {
  std::string example;
  for (const auto& [camera, shot] : capture.files.shots) {
    if (shot.file.empty() || capture.grid.holds(camera)) continue;
    if (plan.report.off_grid++ == 0) example = to_text(capture.files.folder / to_path(shot.file));
  }
  if (plan.report.off_grid == 0) return;
  reporter.warn(fmt::format("passed over {} off the {} m grid of the rest, such as {}; --step sets another",
                            counted(plan.report.off_grid, "screenshot"), capture.grid.step, example));
}

void check_span(const Input& input, const LeafPlan& plan) {
  const TileRange& range = plan.state.tiles;
  if (std::max(range.columns(), range.rows()) <= limits::grid_span) return;
  std::vector<int> xs;
  std::vector<int> zs;
  for (const Leaf& leaf : plan.leaves) {
    xs.push_back(leaf.index.x);
    zs.push_back(leaf.index.z);
  }
  const TileIndex middle{median(xs), median(zs)};
  const Leaf stray = std::ranges::max(plan.leaves, {}, [&](const Leaf& leaf) {
    return std::max(std::abs(leaf.index.x - middle.x), std::abs(leaf.index.z - middle.z));
  });
  throw Error(
      stray.from ? to_path(input.source->file_of(stray.index)) : input.path,
      fmt::format("lies so far from the rest that the map would be {}x{} tiles, and the limit is {} a side",
                  range.columns(), range.rows(), limits::grid_span),
      "Remove it, or leave it out with --map or --region");
}

void add_offered(const Input& input, const TileRange& on_map, const TileRange& wanted, LeafPlan& plan) {
  for (const auto& [index, from] : input.source->tiles()) {
    if (on_map.contains(index)) plan.to_be_made.insert(index);
    if (!on_map.contains(index)) {
      ++plan.report.off_map;
    } else if (!wanted.contains(index)) {
      ++plan.report.outside_region;
    } else if (is_beyond_limit(index, plan.state.grid)) {
      plan.rejected.push_back(beyond_limit(to_path(input.source->file_of(index))));
    } else {
      plan.leaves.push_back({index, from});
    }
  }
  plan.report.inputs = plan.leaves.size();
  if (plan.report.off_grid > 0 && input.source->tiles().empty()) {
    throw Error(input.path,
                "has no screenshot on the grid of the calibration or of the masters that are kept",
                "Check --step. For a new capture, use another site, or drop the old masters with --prune");
  }
}

void add_kept(const KeptMasters& kept, const TileRange& wanted, LeafPlan& plan) {
  for (const auto* tiles : {&kept.marked, &kept.orphaned}) {
    for (const TileIndex index : *tiles) {
      if (wanted.contains(index)) plan.leaves.push_back({index, std::nullopt});
    }
  }
  plan.masters_to_remove = kept.pruned;
  plan.masters_to_remove.insert(plan.masters_to_remove.end(), kept.outdated.begin(), kept.outdated.end());
  plan.report.kept = kept.orphaned.size();
  plan.report.pruned = kept.pruned.size();
}

void require_leaves(const Input& input, const LeafPlan& plan) {
  if (!plan.leaves.empty()) return;
  if (!plan.rejected.empty()) throw InputError(plan.rejected.front());
  throw Error(input.path,
              fmt::format("has nothing to make a tile of: {} off the map, {} outside the region",
                          plan.report.off_map, plan.report.outside_region),
              "Check --map, --extent and --region against the positions in the files' names");
}

/// The tiles whose screenshots are still to come: those of the plan, or else those at the rim of a capture
/// that does not fill its map yet or is being watched.
void add_expected(const Input& input, const CropOptions& options, const TileRange& wanted, LeafPlan& plan) {
  std::set<TileIndex> expected;
  const CameraGrid& cameras = input.screenshots->capture.grid;
  if (options.plan) {
    for (const PlannedShot& shot : options.plan->shots) {
      if (cameras.holds(shot.position)) expected.insert(cameras.tile_of(shot.position));
    }
  } else if (options.map || options.watching.expects_more) {
    for (const TileIndex tile : plan.to_be_made) {
      for (const TileIndex other : input.source->waits_for(tile)) expected.insert(other);
    }
  }
  for (const Leaf& leaf : plan.leaves) expected.erase(leaf.index);
  std::erase_if(expected, [&](TileIndex tile) { return !wanted.contains(tile); });
  plan.to_be_made.merge(expected);
}

/// The gaps in the captured rectangle that have a tile beside them.
void add_holes(const CameraGrid& cameras, const std::vector<TileIndex>& captured, LeafPlan& plan) {
  std::set<TileIndex> taken(captured.begin(), captured.end());
  for (const TileIndex tile : captured) {
    for (const TileIndex hole : {tile.moved(1, 0), tile.moved(-1, 0), tile.moved(0, 1), tile.moved(0, -1)}) {
      if (!plan.state.tiles.contains(hole) || !taken.insert(hole).second) continue;
      plan.leaves.push_back({hole, Provenance::of(cameras.camera_of(hole), Provenance::Kind::filled)});
      plan.to_be_made.insert(hole);
    }
  }
}

}  // namespace

std::vector<TileIndex> LeafPlan::own_cameras() const {
  std::vector<TileIndex> cameras;
  for (const Leaf& leaf : leaves) {
    if (!leaf.is_elsewhere && leaf.from && leaf.from->kind == Provenance::Kind::screenshot)
      cameras.push_back(leaf.index);
  }
  return cameras;
}

LeafPlan plan_leaves(const Input& input, const CropOptions& options, WorkFolder& work, Reporter& reporter) {
  const TileGrid grid = input.source->grid();
  const TileRange on_map =
      options.map ? grid.tiles_over(options.map->extent.rect()) : TileRange::everywhere();
  const TileRange wanted = options.region ? on_map.overlap(grid.tiles_over(*options.region)) : on_map;
  LeafPlan plan{.state = {input.source->recipe(), grid, {}, options.map}, .report = {input.kind, grid}};
  check_map_span(plan.state);
  if (input.screenshots) report_off_grid(input.screenshots->capture, plan, reporter);

  add_offered(input, on_map, wanted, plan);
  const KeptMasters kept = sort_out_masters(input, work, options);
  add_kept(kept, wanted, plan);
  require_leaves(input, plan);

  std::vector<TileIndex> indices;
  for (const Leaf& leaf : plan.leaves) indices.push_back(leaf.index);
  plan.state.tiles = TileRange::around(indices);
  check_span(input, plan);
  plan.expected = plan.state.xyz_base().overlap(wanted);

  if (input.screenshots) add_expected(input, options, options.map ? plan.expected : wanted, plan);
  if (options.corrections.has_relief() && !options.watching.is_interim)
    add_holes(input.screenshots->capture.grid, indices, plan);
  std::set<TileIndex> used;
  for (const Leaf& leaf : plan.leaves) used.insert(leaf.index);
  for (const TileIndex index : kept.filled) {
    if (wanted.contains(index) && !used.contains(index)) plan.masters_to_remove.push_back(index);
  }
  return plan;
}

}  // namespace tilewright
