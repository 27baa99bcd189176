#include "pipeline/measure_capture.hpp"

#include "pipeline/crop_stage.hpp"
#include "pipeline/scans.hpp"

namespace tilewright {
namespace {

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

}  // namespace tilewright
