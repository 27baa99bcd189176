#include "crop/ortho/corrected_capture.hpp"

#include <fmt/core.h>

#include "core/statistics.hpp"
#include "core/text/text.hpp"
#include "crop/balance/measure_exposure.hpp"
#include "crop/ortho/ortho_source.hpp"
#include "crop/relief/camera_fit.hpp"

namespace tilewright {
namespace {

Terrain terrain_under(const CorrectedCapture::Inputs& inputs, Degrees fov, Reporter& reporter) {
  const Capture& capture = inputs.capture;
  const HeightReading& reading = inputs.corrections.terrain;
  Terrain terrain{reading.file.value(), read_heights(reading, inputs.extent, reporter).value(),
                  ortho_grid(capture, inputs.crop),
                  altitude_for(inputs.crop.pitch.x, capture.place.step.x, capture.frame, fov)};
  for (const auto& [camera, logged] : capture.log) {
    if (capture.lattice().holds(camera))
      terrain.logged_heights[capture.lattice().tile_of(camera)] = logged.height;
  }
  return terrain;
}

/// Returns nullopt if no screenshots match. Throws Error if the heights do not fit them.
std::optional<CameraHeights> cameras_over(const Terrain& terrain, const std::optional<CameraHeights>& known,
                                          ShotLibrary& shots, const Run& run) {
  const std::vector<TileIndex> cameras = shots.capture().cells();
  check_coverage(terrain, cameras, run.reporter);
  const Digest basis = terrain.digest();
  if (known && known->basis == basis) return known;
  if (known && std::ranges::any_of(shots.capture().files().shots,
                                   [](const auto& entry) { return entry.second.file.empty(); })) {
    throw Error(terrain.file,
                "differs from the heights that the masters of deleted screenshots were made with, or --fov "
                "has changed",
                "Nothing was changed. Use the earlier heights, with the same options for them");
  }

  run.reporter.note("Fitting the cameras to the heights");
  const std::optional<CameraHeights> fitted = fit_cameras(terrain, cameras, shots, run);
  return fitted ? std::optional(CameraHeights{fitted->above, fitted->height, basis}) : std::nullopt;
}

/// For --relief HEIGHTS, which must use the heights.
CameraHeights required_cameras(const Terrain& terrain, const std::optional<CameraHeights>& known,
                               ShotLibrary& shots, const Run& run) {
  if (const std::optional<CameraHeights> fitted = cameras_over(terrain, known, shots, run)) return *fitted;
  run.reporter.warn(
      fmt::format("{} could not be checked, because no screenshots match. The cameras are assumed to be "
                  "{:.1f} m above its ground; if that is wrong, correct --fov",
                  to_text(terrain.file), terrain.altitude.value));
  return {CameraHeights::Above::terrain, {rounded_to(terrain.altitude.value, 2)}, terrain.digest()};
}

/// For --relief auto, whose --heights may be meant only for the shade or the page.
std::optional<CameraHeights> optional_cameras(const Terrain& terrain,
                                              const std::optional<CameraHeights>& known, ShotLibrary& shots,
                                              const Run& run) {
  try {
    return cameras_over(terrain, known, shots, run);
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    run.reporter.warn(fmt::format("{} {}. --relief auto does without it", error.file(), error.cause()));
    return std::nullopt;
  }
}

/// How many decoded screenshots to keep. With matching that is a row of the walk, and a few for each worker.
std::size_t shots_to_keep_for(const CorrectedCapture::Inputs& inputs, int jobs) {
  const int row = inputs.corrections.matches_relief ? 1 << strip_levels(inputs.capture.frame) : 0;
  return static_cast<std::size_t>(row + 2 * jobs + 4);
}

}  // namespace

struct CorrectedCapture::State {
  State(const Inputs& inputs, int workers)
      : crop(inputs.crop),
        shots(inputs.capture, inputs.crop, inputs.masters, shots_to_keep_for(inputs, workers)),
        jobs(workers) {}

  CropSettings crop;
  ShotLibrary shots;
  std::unique_ptr<Relief> relief;
  int jobs;
  Calibration calibration;
};

CorrectedCapture::CorrectedCapture(const Inputs& inputs, Calibration calibration, const Run& run)
    : state_(std::make_unique<State>(inputs, run.jobs)) {
  const Corrections& wanted = inputs.corrections;
  if (wanted.has_relief()) calibration.fov = wanted.fov.value_or(calibration.fov.value_or(default_fov));
  std::optional<TerrainPrior> prior;
  if (wanted.terrain.file) {
    Terrain terrain = terrain_under(inputs, calibration.fov.value(), run.reporter);
    const std::optional<CameraHeights> cameras =
        wanted.matches_relief ? optional_cameras(terrain, calibration.cameras, state_->shots, run)
                              : required_cameras(terrain, calibration.cameras, state_->shots, run);
    if (cameras) {
      calibration.cameras = cameras;
      prior.emplace(std::move(terrain), *cameras);
    }
  }
  if (wanted.has_relief())
    state_->relief = std::make_unique<Relief>(state_->shots, std::move(prior), wanted.matches_relief);
  state_->calibration = std::move(calibration);
}

CorrectedCapture::~CorrectedCapture() = default;

const Calibration& CorrectedCapture::calibration() const { return state_->calibration; }

Balance CorrectedCapture::balance(std::span<const TileIndex> cameras, const Run& run) const {
  if (!state_->relief)
    state_->shots.keep_for_tiles(ShotLibrary::Part::level_tile);
  else if (!state_->relief->matches())
    state_->shots.keep_for_tiles(ShotLibrary::Part::own_tile);
  return measure_exposure(state_->calibration.balance.value_or(Balance{}), cameras, state_->shots, run);
}

std::unique_ptr<TileSource> CorrectedCapture::source(std::optional<Balance> balance) const {
  return std::make_unique<OrthoSource>(
      state_->shots, state_->crop,
      OrthoSource::Method{state_->relief.get(), std::move(balance), state_->jobs});
}

SeamReport CorrectedCapture::seams(std::optional<Balance> balance, std::vector<TileIndex> tiles,
                                   const Run& run) const {
  const OrthoSource source(state_->shots, state_->crop,
                           OrthoSource::Method{state_->relief.get(), std::move(balance), state_->jobs});
  const TileGrid grid = source.grid();
  const int margin = std::max(4, grid.tile_size / 10);
  return measure_seams({{grid.origin, {grid.step, grid.step}},
                        {grid.tile_size, grid.tile_size},
                        {margin, margin},
                        [&](TileIndex tile) { return source.with_margin(tile, margin); }},
                       std::move(tiles), run);
}

}  // namespace tilewright
