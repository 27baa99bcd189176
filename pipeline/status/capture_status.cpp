#include "pipeline/status/capture_status.hpp"

#include <fmt/core.h>
#include <mutex>

#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "core/tiles/tile_grid.hpp"
#include "crop/checks/frame_check.hpp"
#include "crop/grid/padding.hpp"
#include "crop/pitch/measure_pitch.hpp"
#include "pipeline/source/capture_grid.hpp"
#include "pipeline/source/found_tiles.hpp"
#include "pipeline/source/source_base.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Scans the folder, which need not exist: unlike a build, a status is of use before the first screenshot.
FoundTiles scan_if_any(const fs::path& folder, const CropOptions& options, Reporter& reporter) {
  const bool knows_what_to_expect = options.plan || options.map;
  if (std::optional<FoundTiles> tiles = find_stored_tiles(folder, options)) return *tiles;
  if (is_file(folder))
    throw Error(folder, "is a file", "Give the folder of screenshots, and a plan to --plan");
  if (!is_folder(folder) && !knows_what_to_expect)
    throw Error(folder, "there is no such folder", "Give a folder of screenshots");
  try {
    if (is_folder(folder)) {
      const ScreenshotFolder files = scan_source_folder(folder, options);
      return find_zoom_tree(files, options).value_or(FoundTiles{.files = files});
    }
    reporter.warn(fmt::format("there is no folder {} yet", to_text(folder)));
  } catch (const Error& other_prefix) {
    if (!options.plan) throw;
    reporter.warn(fmt::format("{} {}", other_prefix.file(), other_prefix.cause()));
  }
  return {.files = {folder}};
}

/// Puts the pictures on their lattice. Unlike a build, it refuses nothing that a later picture could mend.
GridPictures pictures_of(const FoundTiles& scanned, const CropOptions& options, WorkFolder& no_work,
                         const Run& run) {
  const GridPictures unplaced(scanned.files, CameraGrid{{1, 1}}, no_work.journal(), scanned.unpack);
  if (scanned.stated) return unplaced.on(scanned.stated->lattice);
  if (const std::optional<CameraGrid> lattice = lattice_without_names(scanned.files, options))
    return unplaced.on(*lattice);
  FoundCapture found = find_capture(scanned.files, options, no_work);
  found.pictures = {found.pictures.files(), found.pictures.lattice(), no_work.journal(), scanned.unpack};
  return found.pictures.on(provisional_lattice(found, options, run));
}

TileRange present_cells(const GridPictures& pictures) {
  std::vector<NamedPosition> names = names_in(pictures.files());
  if (pictures.files().naming.starts_at_zero) names.emplace_back();
  return cells_of(names, pictures.lattice());
}

/// Places the grid in the world. There is no pitch here, so columns and rows are taken to have no padding.
PictureGrid place_of(const GridPictures& pictures, const std::optional<StatedPlace>& stated,
                     const CropOptions& options) {
  if (!pictures.files().naming.counts_cells) return place_by_names(pictures.lattice(), options.map);
  const TileRange cells = present_cells(pictures);
  PerAxis<Metres> step{{1}, {1}};
  if (options.map)
    step = {options.map->extent.width / cells.columns(), options.map->extent.height / cells.rows()};
  step = stated ? stated->step_with(options) : options.given_step().value_or(step);
  if (stated) return {stated->origin.value_or(WorldPoint{step.x * -0.5, step.z * -0.5}), step};
  const WorldPoint corner = options.origin.value_or(options.map ? options.map->extent.origin : WorldPoint{});
  return {{corner.x - step.x * cells.south_west.x, corner.z - step.z * cells.south_west.z}, step};
}

std::vector<TileIndex> expected_cameras(const Capture& capture, const CropOptions& options) {
  if (options.plan) {
    std::vector<TileIndex> tiles;
    for (const PlannedShot& shot : options.plan->shots)
      tiles.push_back(capture.lattice().tile_of(shot.position));
    return tiles;
  }
  if (capture.files().shots.empty() && !options.map)
    throw Error(capture.files().folder, "holds no screenshots",
                "They are named <prefix>_<x>_<z>.png, unless --names gives another pattern");

  const auto along_both_axes = [&](const auto& range_of) {
    const TileRange east =
        range_of(TileGrid{capture.place.step.x, capture.place.origin, limits::largest_tile});
    const TileRange north =
        range_of(TileGrid{capture.place.step.z, capture.place.origin, limits::largest_tile});
    return TileRange{{east.south_west.x, north.south_west.z}, {east.north_east.x, north.north_east.z}};
  };
  const bool covers_map = capture.files().naming.counts_cells && !options.step;
  TileRange range =
      options.map && !covers_map
          ? along_both_axes([&](const TileGrid& grid) { return grid.cells_of(options.map->extent); })
          : present_cells(capture);
  if (options.region)
    range = range.overlap(
        along_both_axes([&](const TileGrid& grid) { return grid.tiles_over(*options.region); }));
  if (range.longer_side() > limits::grid_span || range.count() > limits::planned_positions) {
    throw Error(
        capture.files().folder,
        fmt::format("would span {}x{} cameras, which is past the limit", range.columns(), range.rows()),
        "Remove the screenshots that lie far from the rest, or give --region");
  }
  return range.tiles();
}

void check_whole_picture(const Capture& capture, TileIndex cell, bool may_be_smaller) {
  const PictureFile file = capture.file_of(cell);
  if (!may_be_smaller) static_cast<void>(capture.place_in_frame(*capture.picture_of(cell), file));
  static_cast<void>(file.read_all());
}

void find_faults(const Capture& capture, const std::vector<TileIndex>& tiles, bool keeps_suspect,
                 CaptureStatus& status, const Run& run) {
  const GridShape shape{present_cells(capture), {{1.0 * capture.frame.width}, {1.0 * capture.frame.height}}};
  const bool may_be_cut = capture.files().naming.counts_cells && capture.frame.area() > 0;
  const Padding cut =
      may_be_cut ? find_padding(capture, shape, capture.frame, Alpha::keep, std::nullopt, run) : Padding{};
  const auto is_cut_short = [&](TileIndex cell) {
    return (cut.east > 0 && cell.x == shape.cells.north_east.x) ||
           (cut.south > 0 && cell.z == shape.cells.south_west.z) ||
           (cut.north > 0 && cell.z == shape.cells.north_east.z);
  };
  FrameCheck frames(capture);
  std::mutex mutex;
  Progress progress(run.reporter, "Checking screenshots", tiles.size());
  parallel_for(tiles.size(), run.jobs, [&](std::size_t i) {
    if (i + run.lookahead() < tiles.size()) capture.expect(tiles[i + run.lookahead()]);
    try {
      if (is_cut_short(tiles[i]) || capture.files().naming.is_cut_from_map) {
        check_whole_picture(capture, tiles[i], is_cut_short(tiles[i]));
      } else {
        keeps_suspect ? frames.check_file(tiles[i]) : frames.check(tiles[i]);
      }
    } catch (const InputError& fault) {
      // A running `build --watch` may have just put a tombstone in its place.
      const std::lock_guard lock(mutex);
      if (!capture.files().naming.is_prefixed() || capture.files().naming.is_cut_from_map ||
          is_occupied(capture.path_of(tiles[i])))
        status.faults.emplace(tiles[i], fault);
    }
    progress.advance();
  });
  for (const auto& [tile, fault] : frames.doubted_tombstones()) {
    if (status.cameras.contains(tile)) status.faults.emplace(tile, fault);
  }
}

/// Counts a position that the plan shoots again as missing while its file is older than the plan. The camera
/// log cannot tell: it has no dates, and does not say which plan a line belongs to.
void find_not_reshot(const Capture& capture, const CapturePlan& plan, CaptureStatus& status) {
  const ScreenshotFolder& files = capture.files();
  for (const PlannedShot& planned : plan.shots) {
    const TileIndex tile = capture.lattice().tile_of(planned.position);
    if (!planned.is_reshoot || status.cameras.at(tile) != Presence::present) continue;
    const Screenshot& shot = files.shots.at(capture.lattice().camera_of(tile));
    const std::optional<FileStatus> file =
        status_of(files.folder / to_path(shot.file.empty() ? shot.tombstone : shot.file));
    if (!file || !plan.written || file->modified >= *plan.written) continue;
    status.cameras[tile] = Presence::missing;
    status.not_reshot.insert(tile);
  }
}

}  // namespace

std::vector<NamedPosition> CaptureStatus::positions(Presence presence) const {
  std::vector<NamedPosition> found;
  for (const auto& [tile, state] : cameras) {
    if (state == presence) found.push_back(grid.camera_of(tile));
  }
  return found;
}

TileRange CaptureStatus::range() const {
  std::vector<TileIndex> tiles;
  for (const auto& [tile, presence] : cameras) tiles.push_back(tile);
  return TileRange::around(tiles);
}

WorldRect CaptureStatus::ground() const { return place.ground_of(range()); }

CaptureStatus find_capture_status(const fs::path& folder, const CropOptions& options, bool measures_pitch,
                                  const Run& run) {
  WorkFolder no_work(std::nullopt);
  const FoundTiles scanned = scan_if_any(folder, options, run.reporter);
  warn_of_skipped(scanned.files.skipped, options, run.reporter);
  const GridPictures on_lattice = pictures_of(scanned, options, no_work, run);
  const ScreenshotFolder& files = on_lattice.files();
  const Capture capture{on_lattice, provisional_frame(on_lattice), read_camera_log(folder, files.prefix),
                        place_of(on_lattice, scanned.stated, options)};
  const bool is_in_whole_metres =
      files.naming.is_prefixed() && !files.naming.counts_cells && capture.lattice().key()[0] != 0;

  CaptureStatus status{files.prefix, capture.lattice(), capture.place, is_in_whole_metres, {}, {}, {},
                       {},           files.shots.size()};
  std::vector<TileIndex> pictures;
  for (const TileIndex tile : expected_cameras(capture, options)) {
    const bool is_there = capture.files().shots.contains(capture.lattice().camera_of(tile));
    if (!status.cameras.emplace(tile, is_there ? Presence::present : Presence::missing).second || !is_there)
      continue;
    --status.unexpected;
    const Screenshot* shot = capture.picture_of(tile);
    if (shot != nullptr) pictures.push_back(tile);
    if (shot != nullptr && !shot->is_crop && capture.frame.area() > 0) status.frame = capture.frame;
  }
  find_faults(capture, pictures, options.keeps_suspect, status, run);
  for (const auto& [tile, fault] : status.faults) status.cameras[tile] = Presence::damaged;
  if (options.plan) find_not_reshot(capture, *options.plan, status);

  try {
    Reporter silent;
    if (measures_pitch && status.is_in_whole_metres && pictures.size() > 1)
      status.pitch = measure_pitch(capture, {.aspect = 1}, {run.jobs, silent}).pitch.x;
  } catch (const Error& error) {
    run.reporter.note(fmt::format("So far {}", error.cause()));
  }
  return status;
}

}  // namespace tilewright
