#include "pipeline/stages.hpp"

#include <fmt/core.h>

#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "export/archive/tile_archive.hpp"
#include "export/heights/surface_pieces.hpp"
#include "pipeline/compress_stage.hpp"
#include "pipeline/crop_stage.hpp"
#include "pipeline/folders/stored_leaves.hpp"
#include "pipeline/layers/layer_changes.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

void require_separate_folders(const TileJob& job, const LayerPlace& place) {
  if (job.work &&
      (real_path(*job.work) == real_path(place.site) || real_path(*job.work) == real_path(place.folder()))) {
    throw UsageError("the work folder and the site must be different folders");
  }
}

/// One picture says nothing of its place, so as a named layer it covers the site's map.
TileJob with_map_of_site(TileJob job, const LayerPlace& place) {
  if (place.is_first || job.crop.map || !is_file(job.source) || is_tile_archive(job.source)) return job;
  if (const std::optional<Manifest> root = manifest_if_valid(place.site)) job.crop.map = root->map;
  return job;
}

/// A grid of pictures is read without alpha, which in a screenshot means nothing.
void warn_of_ignored_alpha(const Source& source, const LayerPlace& place, Reporter& reporter) {
  const auto* const grid = std::get_if<CaptureSource>(&source);
  if (place.is_first || grid == nullptr || !grid->pictures || grid->pictures->files().naming.is_prefixed())
    return;
  const std::vector<TileIndex> cells = grid->pictures->cells();
  try {
    if (cells.empty() || !grid->pictures->file_of(cells[cells.size() / 2]).read_all(Alpha::keep).has_alpha())
      return;
    reporter.warn(
        fmt::format("the alpha of the pictures in {} is ignored. A transparent layer needs one picture, a "
                    "tile tree or an archive",
                    to_text(grid->path)));
  } catch (const InputError&) {
    return;  // The walk reports it.
  }
}

bool has_masters_with_alpha(WorkFolder& work, const WorkState& state, const WalkRequest& request) {
  const std::optional<MasterLabel> label = work.masters()->label_of({0, request.leaves.front().index});
  return state.tree || (label && (label->from.kind == Provenance::Kind::picture ||
                                  label->from.kind == Provenance::Kind::tree_tile));
}

/// Whether the work folder can account for the site's tiles: it made the site, or has set masters aside.
bool accounts_for(WorkFolder& work, const SiteFolder& site) {
  return work.state() && (site.is_known_to_journal() || !work.held()->list().empty());
}

void refuse_to_lose_tiles(const SiteFolder& site, const WorkState& state,
                          const std::set<TileIndex>& masters) {
  site.refuse_to_lose_tiles(state.as_site().grid, state.site_tiles_of(masters));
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
  WalkResult walked = compress.walk_into_site(crop.walk_request(), crop.calibrated_sea());
  return {crop.finish(walked), std::move(walked.tiles)};
}

/// Walks twice, because a scan must see every tile before one is encoded. Making the masters first spares
/// decoding each screenshot twice.
Built in_two_walks(CropStage& crop, CompressStage& compress, const Run& run) {
  WalkRequest request = crop.walk_request();
  const WalkResult cropped = walk(request, run);
  Report report = crop.finish(cropped);

  request.task = "Encoding tiles";
  request.sinks.clear();
  if (std::ranges::none_of(request.leaves, &Leaf::is_elsewhere)) request.source = nullptr;
  std::erase_if(request.leaves, [](const Leaf& leaf) { return !leaf.is_elsewhere; });
  for (const TileId tile : cropped.tiles) request.leaves.push_back({tile.index, std::nullopt});
  WalkResult walked = compress.walk_into_site(request, crop.calibrated_sea());
  add_to_report(walked, report);
  return {report, std::move(walked.tiles)};
}

std::optional<Credits> credits_for_archive(const TileJob& job) {
  return job.archive ? std::optional(Credits{job.viewer.title, job.viewer.attribution}) : std::nullopt;
}

/// A shard sees only its own tiles, so it must not find the sea's colour from them.
void require_calibration_for_shard(const TileJob& job, const Source& source) {
  const CompressOptions& compress = job.compress;
  if (job.shard && std::holds_alternative<CaptureSource>(source) && compress.skip_sea &&
      !compress.paints_sea && !compress.background && !job.crop.calibration)
    throw UsageError("--shard with --skip-sea needs the --calibration of `tilewright calibrate --skip-sea`");
}

/// A site is a source too, so nothing else would show that SOURCE and SITE have changed places.
void refuse_swapped_folders(const TileJob& job) {
  if (!status_of(job.source / manifest_name) || status_of(job.site / manifest_name) || !is_folder(job.site))
    return;
  if (scan_screenshots(job.site, std::nullopt, std::nullopt).shots.empty()) return;
  throw Error(job.source, fmt::format("is a site, and {} holds screenshots", to_text(job.site)),
              "The source comes first, then the site");
}

/// Refuses a site that the run would harm, and warns of what would be published with it.
void check_site_for(const CropDecisions& decisions, const TileJob& job, WorkFolder& work, LayeredSite& layers,
                    Reporter& reporter) {
  SiteFolder& site = layers.tiles();
  const SourceBase& source = base_of(decisions.source);
  site.refuse_to_overwrite(source.path);
  refuse_swapped_folders(job);
  if (source.pictures && !source.pictures->files().shots.empty()) {
    const fs::path first = source.path / to_path(source.pictures->files().shots.begin()->second.file);
    if (site.files().is_listed(to_text(path_from(site.files().folder(), first))))
      throw Error(first, "is the source, and also one of the site's own tiles",
                  "Choose another folder for the site");
  }
  if (!job.crop.prune && !job.crop.given_up.any() && !layers.is_taken() && !accounts_for(work, site))
    refuse_to_lose_tiles(site, decisions.selection.state, decisions.selection.available);
  if (job.archive) site.refuse_foreign_archive();
  if (std::holds_alternative<CaptureSource>(decisions.source) && lies_in(job.source, job.site))
    reporter.warn("the screenshots lie inside the site, and would be published with it");
  warn_of_published_work(job.work, layers.place().site, reporter);
  warn_of_ignored_alpha(decisions.source, layers.place(), reporter);
}

WorkState with_levels(WorkState state, std::optional<int> levels) {
  state.levels = levels;
  return state;
}

/// Solves for the exposures, except in a dry run, which decodes nothing and uses the gains that are known.
CropDecisions balanced_unless_dry(const CropDecisions& decisions, const TileJob& job, const Run& run) {
  return job.policy.dry_run ? decisions : with_balance(decisions, job.crop, run);
}

/// Everything that a build changes on disk happens here.
Report write_masters_and_site(const CropDecisions& decisions, const WorkState& state, CompressStage& compress,
                              const std::optional<Viewer>& viewer, const TileJob& job, WorkFolder& work,
                              const Run& run) {
  CropStage crop(decisions, state, job.crop, work, job.policy, run.reporter);
  crop.apply_decisions();
  const bool has_masters = job.work && !job.policy.dry_run;
  auto [report, tiles] = (job.compress.needs_statistics() || compress.scans_for_alpha()) && has_masters
                             ? in_two_walks(crop, compress, run)
                             : in_one_walk(crop, compress);
  require_some_tile(report);
  report.site = job.shard ? compress.tiles_so_far()
                          : compress.finish(viewer ? &*viewer : nullptr, credits_for_archive(job));
  // The tone of a part of a capture must not outlast --watch, whose result is that of a plain build.
  if (!job.crop.watching.is_interim) compress.store_tone();
  work.finish_writing(tiles, job.crop.watching.is_interim);
  return report;
}

/// Packs a named layer in its place. The page is the site's, and only its copy of the map.json changes.
void pack_one_layer(const LayerPlace& place, const TileJob& job, const Run& run) {
  Journal no_journal;
  SiteFolder root(place.site, no_journal);
  root.files().report_to(run.reporter);
  const Manifest manifest = read_manifest(place.site);
  pack_layer(place.site, {place.name}, place.site, credits_for_archive(job).value(), run);
  publish_root(root, manifest, manifest.layers, nullptr);
}

}  // namespace

Report run_build(const TileJob& given, const Run& run) {
  const LayerPlace place = place_imagery(given.site, given.layer);
  const TileJob job = with_map_of_site(given, place);
  require_separate_folders(job, place);
  WorkFolder work(job.work, job.shard);
  LayeredSite site(place, work.journal(), job.shard);
  site.refuse_foreign_page();
  if (job.work) site.refuse_work_of_other_layer(*job.work);

  // Decide and check everything first, so that a refused run leaves no trace.
  const Source source = open_source(job.source, job.crop, work, job.policy.force, run);
  require_calibration_for_shard(job, source);
  const CropDecisions decisions = decide_crop(source, job.crop, work, run);
  check_site_for(decisions, job, work, site, run.reporter);
  const WorkState state = with_levels(decisions.selection.state, job.lod.levels);
  const std::optional<Viewer> viewer = site.prepare_page(job.viewer, state.map, state.bounds(), run.reporter);
  CompressStage compress(site, job.compress, state, decisions.selection.leaves, job.policy, work, run);
  if (!std::holds_alternative<CaptureSource>(source)) compress.expect_alpha();

  return write_masters_and_site(balanced_unless_dry(decisions, job, run), state, compress, viewer, job, work,
                                run);
}

Report run_crop(const TileJob& job, const Run& run) {
  WorkFolder work(job.work);
  return run_crop(open_source(job.source, job.crop, work, job.policy.force, run), job, work, run);
}

Report run_crop(const Source& source, const TileJob& job, WorkFolder& work, const Run& run) {
  const CropDecisions decisions = balanced_unless_dry(decide_crop(source, job.crop, work, run), job, run);
  CropStage crop(decisions, decisions.selection.state, job.crop, work, job.policy, run.reporter);
  crop.apply_decisions();
  const WalkResult walked = walk(crop.walk_request(), run);
  Report report = crop.finish(walked);
  require_some_tile(report);
  work.finish_writing(walked.tiles);
  return report;
}

Report run_lod(const TileJob& job, const Run& run) {
  WorkFolder work(job.work);
  WorkState state = state_for_later_stage(work, job);
  state.levels = job.lod.levels;
  WalkRequest request = request_from_masters("Merging tiles", work, state, job.policy);
  // The layout is not known yet, so the default is enough levels for both.
  request.pyramid.levels = state.levels.value_or(
      std::max(LodOptions::default_levels, state.as_site().xyz_layout().pyramid().levels));

  if (!job.policy.dry_run) work.start_writing(state);
  const WalkResult walked = walk(request, run);
  work.finish_writing(walked.tiles);
  Report report;
  add_to_report(walked, report);
  return report;
}

Report run_compress(const TileJob& job, const Run& run) {
  const LayerPlace place = place_imagery(job.site, job.layer);
  require_separate_folders(job, place);
  WorkFolder work(job.work);
  const WorkState state = state_for_later_stage(work, job);
  const WalkRequest request = request_from_masters("Encoding tiles", work, state, job.policy);
  LayeredSite site(place, work.journal());
  if (state.tree) site.tiles().refuse_to_overwrite(*state.tree);
  if (!job.crop.prune && !site.is_taken() && !accounts_for(work, site.tiles()))
    refuse_to_lose_tiles(site.tiles(), state, work.masters()->leaves());
  warn_of_published_work(job.work, place.site, run.reporter);
  CompressStage compress(site, job.compress, state, request.leaves, job.policy, work, run);
  if (has_masters_with_alpha(work, state, request)) compress.expect_alpha();

  if (!job.policy.dry_run) work.start_writing(work.required_state());
  const WalkResult walked =
      compress.walk_into_site(request, work.calibration() ? work.calibration()->sea : std::nullopt);

  Report report{.site = compress.finish(nullptr, std::nullopt)};
  compress.store_tone();
  add_to_report(walked, report);
  work.finish_writing(walked.tiles);
  return report;
}

void run_export_site(const TileJob& job, const std::optional<fs::path>& elsewhere, const Run& run) {
  const LayerPlace place = place_imagery(job.site, {});
  if (!place.is_first && job.archive && !elsewhere) return pack_one_layer(place, job, run);
  Manifest manifest = read_manifest(job.site);
  // The page takes its grid from the manifest, so the manifest's map must be that of the overlays.
  if (job.crop.map) manifest.map = given_or_stored(job.crop.map, manifest.map);
  const WorldRect bounds = job.crop.map ? manifest.map->extent.rect() : manifest.bounds;
  const Viewer viewer = prepare_viewer(job.viewer, manifest.map, bounds, run.reporter);
  Journal no_journal;
  SiteFolder site(elsewhere.value_or(job.site), no_journal);
  refuse_foreign_page(site.files());
  refuse_foreign_overlays(site.files(), viewer.overlays);
  warn_of_dropped_overlays(SiteFiles(job.site, no_journal), viewer, run.reporter);
  if (elsewhere) copy_surface_pieces(SiteFiles(job.site, no_journal), site.files());
  const std::optional<Credits> archive = credits_for_archive(job);
  if (!archive) {
    write_viewer(site.files(), manifest, viewer);
    return site.files().write_list();
  }

  site.refuse_foreign_archive();
  const OpenedSite source(job.site);
  site.start_writing();
  for (const SiteLayer& layer : manifest.layers.named)
    pack_layer(job.site, layer, site.files().folder(), *archive, run);
  if (manifest.layers.first) manifest = site.pack(source.tiles, *archive, run);
  if (!manifest.layers.first)
    manifest = frame_around(site.files().folder(), manifest.layers).value_or(manifest);
  write_viewer(site.files(), manifest, viewer);
  site.finish_writing(manifest);
}

}  // namespace tilewright
