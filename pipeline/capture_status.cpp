#include "pipeline/capture_status.hpp"

#include <fmt/core.h>
#include <mutex>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"
#include "core/tile_grid.hpp"
#include "crop/frame_check.hpp"
#include "crop/measure_pitch.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Unlike a build, a status is also of use before the first screenshot.
ScreenshotFolder scan_if_any(const fs::path& folder, const CropOptions& options, Reporter& reporter) {
  const bool knows_what_to_expect = options.plan || options.map;
  if (fs::is_regular_file(folder))
    throw Error(folder, "is a file", "Give the folder of screenshots, and a plan to --plan");
  if (!fs::is_directory(folder) && !knows_what_to_expect)
    throw Error(folder, "there is no such folder", "Give a folder of screenshots");
  try {
    if (fs::is_directory(folder)) return scan_screenshots(folder, options.prefix, reporter);
    reporter.warn(fmt::format("there is no folder {} yet", to_text(folder)));
  } catch (const Error& other_prefix) {
    if (!options.plan) throw;
    reporter.warn(fmt::format("{} {}", other_prefix.file(), other_prefix.cause()));
  }
  return {folder};
}

CameraGrid grid_of(const ScreenshotFolder& files, const CropOptions& options) {
  std::vector<CameraPosition> cameras;
  if (options.plan && !options.plan->shots.empty())
    return fit_grid(std::array{options.plan->shots.front().position}, options.plan->step);
  for (const auto& [camera, shot] : files.shots) cameras.push_back(camera);
  try {
    const std::int64_t step =
        options.step ? whole_step(*options.step) : commonest_gap(cameras).value_or(CameraGrid{}.step);
    return cameras.empty() ? CameraGrid{step, {step / 2, step / 2}} : fit_grid(cameras, step);
  } catch (const FormatError& error) {
    throw Error(files.folder, error.what(), "Give the --step or the --plan");
  }
}

std::vector<TileIndex> expected_cameras(const Capture& capture, const CropOptions& options) {
  std::vector<TileIndex> tiles;
  if (options.plan) {
    for (const PlannedShot& shot : options.plan->shots) tiles.push_back(capture.grid.tile_of(shot.position));
    return tiles;
  }
  for (const auto& [camera, shot] : capture.files.shots) {
    if (capture.grid.holds(camera)) tiles.push_back(capture.grid.tile_of(camera));
  }
  if (tiles.empty() && !options.map)
    throw Error(capture.files.folder, "holds no screenshots", "They are named <prefix>_<x>_<z>.png");
  const TileGrid grid{capture.grid.step_metres(), capture.grid.origin(), limits::largest_tile};
  TileRange range = options.map ? grid.cells_of(options.map->extent) : TileRange::around(tiles);
  if (options.region) range = range.overlap(grid.tiles_over(*options.region));
  if (std::max(range.columns(), range.rows()) > limits::grid_span ||
      range.count() > limits::planned_positions) {
    throw Error(
        capture.files.folder,
        fmt::format("would span {}x{} cameras, which is past the limit", range.columns(), range.rows()),
        "Remove the screenshots that lie far from the rest, or give --region");
  }
  return range.tiles();
}

/// Once the sound screenshots are deleted, the commonest size is that of the rejects. If no screenshot has
/// even a header, any size will do.
PixelSize frame_of(const ScreenshotFolder& files) {
  try {
    for (const auto& [camera, shot] : files.shots) {
      if (shot.marker.empty()) continue;
      if (const std::optional<PixelSize> frame = note_in_marker(files.folder / to_path(shot.marker)).frame)
        return *frame;
    }
    const std::map<PixelSize, std::size_t> sizes = sample_picture_sizes(files);
    return sizes.empty() ? PixelSize{} : commonest(sizes);
  } catch (const InputError&) {
    return {};
  }
}

void find_faults(const Capture& capture, const std::vector<TileIndex>& tiles, bool keeps_suspect,
                 CaptureStatus& status, const Run& run) {
  FrameCheck frames(capture);
  std::mutex mutex;
  Progress progress(run.reporter, "Checking screenshots", tiles.size());
  parallel_for(tiles.size(), run.jobs, [&](std::size_t i) {
    if (i + run.lookahead() < tiles.size()) capture.expect(tiles[i + run.lookahead()]);
    try {
      keeps_suspect ? frames.check_file(tiles[i]) : frames.check(tiles[i]);
    } catch (const InputError& fault) {
      // A running `build --watch` may have just put a marker in its place.
      const std::lock_guard lock(mutex);
      if (fs::exists(fs::symlink_status(capture.path_of(tiles[i])))) status.faults.emplace(tiles[i], fault);
    }
    progress.advance();
  });
  for (const auto& [tile, fault] : frames.doubted_markers()) {
    if (status.cameras.contains(tile)) status.faults.emplace(tile, fault);
  }
}

}  // namespace

std::vector<CameraPosition> CaptureStatus::positions(Presence presence) const {
  std::vector<CameraPosition> found;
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

WorldRect CaptureStatus::ground() const {
  return TileGrid{grid.step_metres(), grid.origin()}.ground_of(range());
}

CaptureStatus find_capture_status(const fs::path& folder, const CropOptions& options, bool measures_pitch,
                                  const Run& run) {
  Capture capture{scan_if_any(folder, options, run.reporter)};
  capture.grid = grid_of(capture.files, options);
  capture.frame = frame_of(capture.files);
  capture.log = read_camera_log(folder, capture.files.prefix);
  CaptureStatus status{capture.files.prefix, capture.grid, {}, {}, {}, capture.files.shots.size()};

  std::vector<TileIndex> pictures;
  for (const TileIndex tile : expected_cameras(capture, options)) {
    const bool is_there = capture.files.shots.contains(capture.grid.camera_of(tile));
    if (!status.cameras.emplace(tile, is_there ? Presence::present : Presence::missing).second || !is_there)
      continue;
    --status.unexpected;
    const Screenshot* shot = capture.picture_of(tile);
    if (shot != nullptr) pictures.push_back(tile);
    if (shot != nullptr && !shot->is_crop && capture.frame.area() > 0) status.frame = capture.frame;
  }
  find_faults(capture, pictures, options.keeps_suspect, status, run);
  for (const auto& [tile, fault] : status.faults) status.cameras[tile] = Presence::damaged;

  try {
    Reporter silent;
    if (measures_pitch && pictures.size() > 1)
      status.pitch = measure_pitch(capture, /*is_for_relief=*/false, {run.jobs, silent}).pitch;
  } catch (const Error& error) {
    run.reporter.note(fmt::format("So far {}", error.cause()));
  }
  return status;
}

}  // namespace tilewright
