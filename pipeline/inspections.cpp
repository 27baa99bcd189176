#include "pipeline/inspections.hpp"

#include <mutex>

#include "pipeline/crop_stage.hpp"
#include "pipeline/folders/stored_leaves.hpp"
#include "pipeline/scans.hpp"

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

CaptureSource open_overlapping(const TileJob& job, WorkFolder& work, const Run& run) {
  ScreenshotFolder files = scan_source_folder(job.source, job.crop);
  if (files.shots.empty() && (find_stored_tiles(job.source, job.crop) || find_zoom_tree(files, job.crop)))
    throw Error(job.source, "is a tile tree, whose tiles do not overlap",
                "This command is for pictures that do; `tilewright build` takes the tree as it is");
  return open_capture(std::move(files), job.crop, work, /*force=*/true, run);
}

}  // namespace

Calibration run_calibrate(const TileJob& job, const Run& run) {
  WorkFolder no_work(std::nullopt);
  const CaptureSource source = open_overlapping(job, no_work, run);
  if (!job.compress.skip_sea && !job.crop.corrections.balance) {
    warn_of_skipped(source.skipped, job.crop, run.reporter);
    return source.calibration;
  }

  const CropDecisions decisions = with_balance(decide_crop(source, job.crop, no_work, run), job.crop, run);
  const auto& capture = std::get<CaptureSource>(decisions.source);
  Calibration calibration = capture.calibration;
  if (!job.compress.skip_sea) return calibration;
  calibration.sea = find_sea({.leaves = decisions.selection.leaves, .source = capture.tiles.get()},
                             decisions.selection.state.grid, no_work.journal(), run);
  if (!calibration.sea) run.reporter.warn("--skip-sea found no sea");
  return calibration;
}

CheckedSeams run_check_seams(const TileJob& job, const Run& run) {
  WorkFolder no_work(std::nullopt);
  const CropDecisions decisions =
      with_balance(decide_crop(open_overlapping(job, no_work, run), job.crop, no_work, run), job.crop, run);
  const auto& capture = std::get<CaptureSource>(decisions.source);
  return {seams_of(capture, job.crop, cells_in_use(capture, decisions.selection), run), capture.map};
}

Surfaces read_surfaces(const std::filesystem::path& work_folder, const Run& run) {
  WorkFolder work(work_folder);
  const WorkState state = work.required_state();
  if (!state.altitude)
    throw Error(work_folder, "has no surface, since it was made without --relief",
                "Build it with --relief auto");
  Surfaces surfaces{{}, state.grid, *state.altitude};
  SurfaceCollector collector(surfaces);
  WalkRequest request = request_from_masters("Reading surfaces", work, state, {});
  request.sinks = {&collector};
  const WalkResult walked = walk(request, run);
  if (!walked.faults.empty()) throw InputError(walked.faults.begin()->second);
  return surfaces;
}

}  // namespace tilewright
