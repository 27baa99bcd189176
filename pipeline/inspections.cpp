#include "pipeline/inspections.hpp"

#include <mutex>

#include "pipeline/leaf_plan.hpp"
#include "pipeline/stored_leaves.hpp"
#include "pipeline/surveys.hpp"

namespace tilewright {
namespace {

class SurfaceCollector : public TileSink {
 public:
  explicit SurfaceCollector(Surfaces& surfaces) : surfaces_(surfaces) {}

  void accept(const Tile& tile) override {
    TileSurface surface = tile.pixels().surface;
    const std::lock_guard lock(mutex_);
    surfaces_.tiles[tile.id.index] = std::move(surface);
  }

 private:
  Surfaces& surfaces_;
  std::mutex mutex_;
};

}  // namespace

Calibration run_calibrate(const TileJob& job, const Run& run) {
  WorkFolder no_work(std::nullopt);
  const Input input = open_screenshots(job.source, job.crop, no_work, /*force=*/true, run);
  Calibration& calibration = input.screenshots->calibration;
  if (!job.compress.skip_sea && !job.crop.corrections.balance) return calibration;

  const LeafPlan leaves = plan_leaves(input, job.crop, no_work, run.reporter);
  if (job.crop.corrections.balance) input.corrected->balance(leaves.own_cameras(), run);
  if (!job.compress.skip_sea) return calibration;
  calibration.sea = find_sea({.leaves = leaves.leaves, .source = input.source.get()}, leaves.state.grid,
                             no_work.journal(), run);
  if (!calibration.sea) run.reporter.warn("--skip-sea found no sea");
  return calibration;
}

SeamSurvey run_check_seams(const TileJob& job, const Run& run) {
  CropOptions options = job.crop;
  options.tile_size.reset();  // The jumps are the same, and smaller tiles would only blur the measurement.
  WorkFolder no_work(std::nullopt);
  Input input = open_screenshots(job.source, options, no_work, /*force=*/true, run);
  if (!input.corrected) {
    // A plain crop is a projection onto level ground at a whole pitch.
    Pixels& pitch = input.screenshots->calibration.pitch;
    if (!job.crop.tile_size) pitch = {std::round(pitch.value)};
    correct(input, options, no_work, run);
  }
  const std::vector<TileIndex> cameras = plan_leaves(input, options, no_work, run.reporter).own_cameras();
  if (options.corrections.balance) input.corrected->balance(cameras, run);
  return input.corrected->seams(cameras, run);
}

Surfaces read_surfaces(const std::filesystem::path& work_folder, const Run& run) {
  WorkFolder work(work_folder);
  const WorkState state = work.required_state();
  if (!state.altitude)
    throw Error(work_folder, "has no surface, since it was made without --relief",
                "Build it with --relief auto");
  Surfaces surfaces{{}, state.grid, *state.altitude};
  SurfaceCollector collector(surfaces);
  WalkPlan plan = plan_from_masters("Reading surfaces", work, state, {});
  plan.sinks = {&collector};
  const WalkResult walked = walk(plan, run);
  if (!walked.faults.empty()) throw InputError(walked.faults.begin()->second);
  return surfaces;
}

}  // namespace tilewright
