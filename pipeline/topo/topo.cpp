#include "pipeline/topo/topo.hpp"

#include <fmt/core.h>

#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "pipeline/folders/free_space.hpp"
#include "pipeline/topo/legend.hpp"
#include "pipeline/topo/sheet_tiles.hpp"
#include "pipeline/topo/topo_settings.hpp"
#include "world/features/read_features.hpp"

namespace tilewright {
namespace {

/// The site itself as --work would put the layer's work folder among the site's layers.
void refuse_site_as_work(const TileJob& job, const LayerPlace& place) {
  if (job.work &&
      (lies_in(*job.work, place.site / layers_folder) || real_path(*job.work) == real_path(place.site)))
    throw UsageError("the work folder and the site must be different folders");
}

void note_flat_sea(const TerrainSummary& summary, Reporter& reporter) {
  if (summary.sea_bed != SeaBed::flat) return;
  reporter.note(
      fmt::format("No ground lies below {0:g} m, so the ground at exactly {0:g} m is drawn as sea. A lower "
                  "--sea-level makes it land",
                  summary.sea_level.value));
}

void refuse_to_replace_imagery(const TileJob& job, WorkFolder& work, LayeredSite& site) {
  if (work.state()) {
    throw Error(work.path().value(), "holds the masters of a layer of imagery",
                "Give the topographic map another --layer");
  }
  const std::optional<Manifest>& earlier = site.tiles().earlier();
  if (!earlier || earlier->contour_interval || earlier->tiles().empty() || site.is_taken() || job.crop.prune)
    return;
  throw Error(site.place().folder(), "is a layer of imagery, which the topographic map would replace",
              "Nothing was changed. Give another --layer, or add --prune to replace it");
}

void check_topo_site(const TileJob& job, const WorkState& grid, const SiteTiles& settings, SiteFolder& site,
                     Reporter& reporter) {
  const std::vector<TileIndex> tiles = grid.tiles.tiles();
  site.refuse_foreign_tiles({tiles.begin(), tiles.end()}, settings.layout, settings.encoding.format);
  if (job.archive) site.refuse_foreign_archive();
  if (!site.files().lists_nothing()) return;
  constexpr double drawn_bytes_per_pixel = 0.15;
  check_free_space(site.files().folder(), tiles.size(), grid.grid.tile_size, drawn_bytes_per_pixel, reporter);
}

std::vector<Feature> features_on(const WorkState& grid, const TopoOptions& options, Reporter& reporter) {
  const WorldRect bounds = grid.bounds();
  std::vector<Feature> features = read_features(
      options.features, TerrainDepth{bounds.north, grid.map ? "the map" : "the heights"}, reporter);
  const auto off_map = std::ranges::count_if(features, [&](const Feature& feature) {
    const WorldRect box = box_around(feature.parts.front());
    return box.east < bounds.west || box.west > bounds.east || box.north < bounds.south ||
           box.south > bounds.north;
  });
  if (off_map > 0) {
    reporter.warn(
        fmt::format("the map leaves out {} of {}, which lie beyond its edge. Positions must be [x, z] in the "
                    "game's metres",
                    off_map, counted(features.size(), "feature")));
  }
  return features;
}

/// The root's map.json, unless the layer at `place` is what gives the page its frame.
std::optional<Manifest> other_frame_of_page(const LayerPlace& place) {
  return place.is_first ? std::nullopt : manifest_if_valid(place.site);
}

void publish_topo(const TileJob& job, const std::optional<Viewer>& viewer, LayeredSite& site,
                  SiteReport& report, const Run& run) {
  if (site.is_taken()) return;  // In a dry run, the tiles that are there would only be moved.
  SiteFolder& tiles = site.tiles();
  report.removed = tiles.remove_stale_tiles(job.policy, run.reporter);
  if (job.policy.dry_run) return;
  if (job.archive) {
    report.manifest = tiles.pack(PublishedTiles(tiles.files(), report.manifest),
                                 {job.viewer.title, job.viewer.attribution}, run);
  }
  site.publish(report.manifest, viewer ? &*viewer : nullptr, run.reporter);
}

/// Everything that `topo` changes on disk happens here.
Report write_topo(const TileJob& job, const WorkState& grid, SiteTiles settings, Sheet& sheet,
                  const std::optional<Viewer>& viewer, WorkFolder& work, LayeredSite& site, const Run& run) {
  SheetTiles tiles(sheet, settings.layout, grid.grid, grid.tiles);
  if (job.compress.skip_sea) settings.open_sea = tiles.open_sea();
  site.tiles().files().report_to(run.reporter);
  if (!job.policy.dry_run) {
    work.start_journal();
    site.start_writing(run.reporter);
    if (job.compress.layout == Layout::xyz) site.tiles().unpack(settings.encoding.format, run);
  }

  SiteSink sink(settings, site.tiles().files(), work.journal(), job.policy, run.reporter);
  const SheetTiles::Drawn drawn = tiles.draw_into(sink, job.shard, run);
  SiteReport report{describe_site(grid, settings, sink.tiles()), sink.tiles().size(), sink.written(), 0,
                    sink.skipped()};
  report.manifest.is_transparent = settings.encoding.keeps_alpha;
  report.manifest.contour_interval = sheet.contour_interval(0);
  report.manifest.legend = legend_of(sheet);
  if (!job.shard) publish_topo(job, viewer, site, report, run);
  work.finish_journal();
  return {.leaves = drawn.leaves,
          .leaves_made = drawn.leaves_written,
          .parents_made = sink.written() - drawn.leaves_written,
          .site = std::move(report)};
}

}  // namespace

std::filesystem::path topo_work_folder(const TileJob& job) {
  return place_topo(job.site, job.layer).work_in(job.work.value_or(default_work_folder(job.site)));
}

TopoReport run_topo(const TileJob& job, const TopoOptions& options, const Run& run) {
  const LayerPlace place = place_topo(job.site, job.layer);
  refuse_site_as_work(job, place);
  warn_of_published_work(job.work, place.site, run.reporter);
  WorkFolder work(job.work, job.shard);
  LayeredSite site(place, work.journal(), job.shard);
  site.refuse_foreign_page();
  refuse_to_replace_imagery(job, work, site);

  // Read and check everything first, so that a refused run leaves no trace.
  Reporter& reporter = run.reporter;
  const std::optional<WorldMap> map = given_or_stored(job.crop.map, site.map_of_site());
  std::optional<Heights> heights =
      read_heights(job.viewer.overlays.boundary.heights, extent_of(map), reporter);
  if (!heights) throw UsageError("a topographic map needs --heights");
  const WorkState grid = topo_grid(job, options, map, *heights);
  std::vector<Feature> features = features_on(grid, options, reporter);
  ViewerSettings page = job.viewer;
  page.heights_in_memory = &heights;
  const std::optional<Viewer> viewer = site.prepare_page(page, map, grid.bounds(), reporter);

  const SheetSettings settings = sheet_settings(job, options, grid, other_frame_of_page(place), reporter);
  Sheet sheet(settings, std::move(*heights), std::move(features));
  note_flat_sea(sheet.summary(), reporter);
  const SiteTiles encoding = topo_encoding(job, options, grid, sheet, reporter);
  check_topo_site(job, grid, encoding, site.tiles(), reporter);

  TopoReport report{.tiles = write_topo(job, grid, encoding, sheet, viewer, work, site, run),
                    .features = sheet.feature_counts()};
  for (int lod = 0; lod < settings.levels; ++lod)
    report.contour_intervals.push_back(sheet.contour_interval(lod));
  return report;
}

}  // namespace tilewright
