#include "pipeline/stages.hpp"

#include "pipeline/compress_stage.hpp"
#include "pipeline/crop_stage.hpp"
#include "pipeline/stored_leaves.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& folder) {
  return fs::weakly_canonical(fs::absolute(folder) / "x").parent_path();
}

void require_separate_folders(const TileJob& job) {
  if (job.work && resolved(*job.work) == resolved(job.site)) {
    throw UsageError("the work folder and the site must be different folders");
  }
}

void warn_of_screenshots_in_site(const TileJob& job, const CropStage& crop, Reporter& reporter) {
  const fs::path from_site = resolved(job.source).lexically_relative(resolved(job.site));
  if (crop.input().screenshots && !from_site.empty() && *from_site.begin() != "..")
    reporter.warn("the screenshots lie inside the site, and would be published with it");
}

void require_some_tile(const Report& report) {
  if (report.leaves == 0 && !report.damaged.empty()) throw InputError(report.damaged.front());
}

/// A --map given to a later stage replaces crop's.
WorkState state_for_later_stage(const WorkFolder& work, const TileJob& job) {
  WorkState state = work.required_state();
  state.map = given_or_stored(job.crop.map, state.map);
  check_map_span(state);
  return state;
}

struct Built {
  Report report;
  std::vector<TileId> tiles;
};

Built in_one_walk(CropStage& crop, CompressStage& compress) {
  WalkResult walked = compress.write_tiles(crop.walk_plan(), crop.calibrated_sea());
  return {crop.finish(walked), std::move(walked.tiles)};
}

/// A survey looks at every tile before one is written. Making the masters first spares decoding each
/// screenshot twice.
Built masters_first(CropStage& crop, CompressStage& compress, const Run& run) {
  WalkPlan plan = crop.walk_plan();
  const WalkResult cropped = walk(plan, run);
  Report report = crop.finish(cropped);

  plan.task = "Encoding tiles";
  plan.sinks.clear();
  plan.source = nullptr;
  std::erase_if(plan.leaves, [](const Leaf& leaf) { return !leaf.is_elsewhere; });
  for (const TileId tile : cropped.tiles) plan.leaves.push_back({tile.index, std::nullopt});
  WalkResult walked = compress.write_tiles(plan, crop.calibrated_sea());
  add_to_report(walked, report);
  return {report, std::move(walked.tiles)};
}

std::optional<Credits> credits_for_archive(const TileJob& job) {
  return job.archive ? std::optional(Credits{job.viewer.title, job.viewer.attribution}) : std::nullopt;
}

/// A shard sees only its own tiles, and must not judge the whole by them.
void require_calibration_for_shard(const TileJob& job, const CropStage& crop) {
  if (job.shard && crop.input().screenshots && job.compress.skip_sea && !job.compress.background &&
      !job.crop.calibration) {
    throw UsageError("--shard with --skip-sea needs the --calibration of `tilewright calibrate --skip-sea`");
  }
}

}  // namespace

Report run_build(const TileJob& job, const Run& run) {
  require_separate_folders(job);
  WorkFolder work(job.work, job.shard);
  SiteFolder site(job.site, work.journal(), job.shard);
  refuse_foreign_page(site.files());
  CropStage crop(job.source, job.crop, work, job.policy, run);
  require_calibration_for_shard(job, crop);
  site.refuse_to_overwrite(crop.input().path);
  crop.state().levels = job.lod.levels;
  const Viewer viewer = prepare_viewer(job.viewer, job.crop.map, crop.state().bounds(), run.reporter);
  CompressStage compress(site, job.compress, crop.state(), crop.walk_plan(), work.journal(), run);
  if (job.archive) site.refuse_foreign_archive();
  if (!job.shard) warn_of_dropped_overlays(site.files(), viewer, run.reporter);
  warn_of_screenshots_in_site(job, crop, run.reporter);

  crop.start_writing(run);
  const bool has_masters = job.work && !job.policy.dry_run;
  auto [report, tiles] = job.compress.surveys_tiles() && has_masters ? masters_first(crop, compress, run)
                                                                     : in_one_walk(crop, compress);
  require_some_tile(report);
  report.site = job.shard ? compress.tiles_so_far() : compress.finish(&viewer, credits_for_archive(job));
  work.finish_writing(tiles);
  return report;
}

Report run_crop(const TileJob& job, const Run& run) {
  WorkFolder work(job.work);
  CropStage crop(job.source, job.crop, work, job.policy, run);
  if (work.state()) crop.state().levels = work.state()->levels;

  crop.start_writing(run);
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

  Report report{.site = compress.finish(nullptr, std::nullopt)};
  add_to_report(walked, report);
  work.finish_writing(walked.tiles);
  return report;
}

void run_export_site(const TileJob& job, const std::optional<fs::path>& elsewhere, const Run& run) {
  Manifest manifest = read_manifest(job.site);
  // The page takes its grid from the manifest, so the manifest's map must be that of the overlays.
  if (job.crop.map) manifest.map = given_or_stored(job.crop.map, manifest.map);
  const WorldRect bounds = job.crop.map ? manifest.map->extent.rect() : manifest.bounds;
  const Viewer viewer = prepare_viewer(job.viewer, manifest.map, bounds, run.reporter);
  Journal no_journal;
  SiteFolder site(elsewhere.value_or(job.site), no_journal);
  refuse_foreign_page(site.files());
  warn_of_dropped_overlays(SiteFiles(job.site, no_journal), viewer, run.reporter);
  const std::optional<Credits> archive = credits_for_archive(job);
  if (!archive) {
    write_viewer(site.files(), manifest, viewer);
    return site.files().write_list();
  }

  site.refuse_foreign_archive();
  const OpenedSite source(job.site);
  site.start_writing();
  manifest = site.pack(source.tiles, *archive, run);
  write_viewer(site.files(), manifest, viewer);
  site.finish_writing(manifest);
}

}  // namespace tilewright
