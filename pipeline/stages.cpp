#include "pipeline/stages.hpp"

#include "pipeline/compress_stage.hpp"
#include "pipeline/crop_stage.hpp"
#include "pipeline/sea_search.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

void require_separate_folders(const TileJob& job) {
  const auto resolved = [](const fs::path& folder) {
    return fs::weakly_canonical(fs::absolute(folder) / "x");
  };
  if (job.work && resolved(*job.work) == resolved(job.site)) {
    throw UsageError("the work folder and the site must be different folders");
  }
}

void require_some_tile(const Report& report) {
  if (report.leaves == 0 && !report.damaged.empty()) throw InputError(report.damaged.front());
}

/// A --map given to a later stage replaces crop's.
WorkState state_for_later_stage(const WorkFolder& work, const TileJob& job) {
  WorkState state = work.required_state();
  if (job.crop.map) state.map = job.crop.map;
  check_map_span(state);
  return state;
}

WalkPlan plan_from_masters(const std::string& task, WorkFolder& work, const WorkState& state,
                           RebuildPolicy policy) {
  return {task, stored_leaves(work, state), {}, state.recipe, nullptr, work.masters(), {}, policy};
}

/// --skip-sea looks at every tile before it writes one. Making the masters first spares decoding each
/// screenshot twice.
Report crop_then_compress(CropStage& crop, CompressStage& compress, WalkResult& walked, const Run& run) {
  WalkPlan plan = crop.walk_plan();
  const WalkResult cropped = walk(plan, run);
  Report report = crop.finish(cropped);

  plan.task = "Encoding tiles";
  plan.sinks.clear();
  plan.source = nullptr;
  plan.leaves.clear();
  for (const TileId tile : cropped.tiles) plan.leaves.push_back({tile.index, std::nullopt});
  walked = compress.write_tiles(plan, crop.calibrated_sea());
  add_to_report(walked, report);
  return report;
}

}  // namespace

Report run_build(const TileJob& job, const Run& run) {
  require_separate_folders(job);
  WorkFolder work(job.work);
  SiteFolder site(job.site, work.journal());
  refuse_foreign_page(site.files());
  CropStage crop(job.source, job.crop, work, job.policy, run);
  site.refuse_to_overwrite(crop.input().path);
  crop.state().levels = job.lod.levels;
  const Viewer viewer = prepare_viewer(job.viewer, job.crop.map, crop.state().bounds(), run.reporter);
  CompressStage compress(site, job.compress, crop.state(), crop.walk_plan(), work.journal(), run);

  crop.start_writing();
  WalkResult walked;
  Report report;
  if (job.compress.skip_sea && job.work && !job.policy.dry_run) {
    report = crop_then_compress(crop, compress, walked, run);
  } else {
    walked = compress.write_tiles(crop.walk_plan(), crop.calibrated_sea());
    report = crop.finish(walked);
  }
  require_some_tile(report);
  report.site = compress.finish(&viewer);
  work.finish_writing(walked.tiles);
  return report;
}

Report run_crop(const TileJob& job, const Run& run) {
  WorkFolder work(job.work);
  CropStage crop(job.source, job.crop, work, job.policy, run);
  if (work.state()) crop.state().levels = work.state()->levels;

  crop.start_writing();
  const WalkResult walked = walk(crop.walk_plan(), run);
  Report report = crop.finish(walked);
  work.finish_writing(walked.tiles);
  return report;
}

Report run_lod(const TileJob& job, const Run& run) {
  WorkFolder work(job.work);
  WorkState state = state_for_later_stage(work, job);
  state.levels = job.lod.levels;
  WalkPlan plan = plan_from_masters("Merging tiles", work, state, job.policy);
  // The layout is not known yet, so unless told, make the levels of both.
  plan.pyramid.levels = state.levels.value_or(
      std::max(LodOptions::usual_levels, Pyramid::capped_over(state.xyz_base()).levels));

  if (!job.policy.dry_run) work.start_writing(state);
  const WalkResult walked = walk(plan, run);
  work.finish_writing(walked.tiles);
  Report report;
  add_to_report(walked, report);
  return report;
}

Report run_compress(const TileJob& job, const Run& run) {
  require_separate_folders(job);
  WorkFolder work(job.work);
  const WorkState state = state_for_later_stage(work, job);
  const WalkPlan plan = plan_from_masters("Encoding tiles", work, state, job.policy);
  SiteFolder site(job.site, work.journal());
  if (state.tree) site.refuse_to_overwrite(*state.tree);
  CompressStage compress(site, job.compress, state, plan, work.journal(), run);

  if (!job.policy.dry_run) work.start_writing(work.required_state());
  const WalkResult walked =
      compress.write_tiles(plan, work.calibration() ? work.calibration()->sea : std::nullopt);

  Report report{.site = compress.finish(nullptr)};
  add_to_report(walked, report);
  work.finish_writing(walked.tiles);
  return report;
}

Calibration run_calibrate(const TileJob& job, const Run& run) {
  WorkFolder no_work(std::nullopt);
  const Input input = open_screenshots(job.source, job.crop, no_work, /*force=*/true, run);
  Calibration calibration = input.screenshots->calibration;
  if (!job.compress.skip_sea) return calibration;

  const LeafPlan leaves = plan_leaves(input, job.crop, no_work, run.reporter);
  calibration.sea = find_sea({.leaves = leaves.leaves, .source = input.source.get()}, leaves.state.grid,
                             no_work.journal(), run);
  if (!calibration.sea) run.reporter.warn("--skip-sea found no sea");
  return calibration;
}

void run_export_site(const TileJob& job, Reporter& reporter) {
  const Manifest manifest = read_manifest(job.site);
  const Viewer viewer = prepare_viewer(job.viewer, job.crop.map ? job.crop.map : manifest.map,
                                       rect_of(job.crop.map).value_or(manifest.bounds), reporter);
  Journal no_journal;
  SiteFolder site(job.site, no_journal);
  refuse_foreign_page(site.files());
  write_viewer(site.files(), manifest, viewer);
  site.files().write_list();
}

fs::path usual_work_folder(const fs::path& site) {
  fs::path folder = site.lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  if (folder.filename() == "." || folder.filename() == "..") folder = fs::canonical(folder);
  return folder.concat(".work");
}

}  // namespace tilewright
