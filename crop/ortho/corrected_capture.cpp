#include "crop/ortho/corrected_capture.hpp"

#include <fmt/core.h>

#include "core/statistics.hpp"
#include "core/text/text.hpp"
#include "crop/balance/measure_exposure.hpp"
#include "crop/ortho/ortho_source.hpp"
#include "crop/relief/camera_fit.hpp"
#include "crop/relief/matched_relief.hpp"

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

CameraHeights cameras_over(const Terrain& terrain, const std::optional<CameraHeights>& known,
                           ShotLibrary& shots, const Run& run) {
  const std::vector<TileIndex> cameras = shots.capture().cells();
  check_coverage(terrain, cameras, run.reporter);
  const Digest basis = terrain.digest();
  if (known && known->basis == basis) return *known;
  if (known && std::ranges::any_of(shots.capture().files().shots,
                                   [](const auto& entry) { return entry.second.file.empty(); })) {
    throw Error(terrain.file,
                "differs from the heights that the masters of deleted screenshots were made with, or --fov "
                "has changed",
                "Nothing was changed. Use the earlier heights, with the same options for them");
  }

  run.reporter.note("Fitting the cameras to the heights");
  if (const std::optional<CameraHeights> fitted = fit_cameras(terrain, cameras, shots, run))
    return {fitted->above, fitted->height, basis};
  run.reporter.warn(
      fmt::format("{} could not be checked, because no screenshots match. The cameras are assumed to be "
                  "{:.1f} m above its ground",
                  to_text(terrain.file), terrain.altitude.value));
  return {CameraHeights::Above::terrain, {rounded_to(terrain.altitude.value, 2)}, basis};
}

/// How many decoded screenshots to keep. Each worker needs a tile's own and those on either side of it.
std::size_t shots_to_keep_for(int jobs) { return 2 * static_cast<std::size_t>(jobs) + 4; }

}  // namespace

struct CorrectedCapture::State {
  State(const Inputs& inputs, int jobs)
      : crop(inputs.crop), shots(inputs.capture, inputs.crop, inputs.masters, shots_to_keep_for(jobs)) {}

  CropSettings crop;
  ShotLibrary shots;
  std::unique_ptr<Relief> relief;
  Calibration calibration;
};

CorrectedCapture::CorrectedCapture(const Inputs& inputs, Calibration calibration, const Run& run)
    : state_(std::make_unique<State>(inputs, run.jobs)) {
  const Corrections& wanted = inputs.corrections;
  if (wanted.has_relief()) calibration.fov = wanted.fov.value_or(calibration.fov.value_or(default_fov));
  if (wanted.matches_relief) state_->relief = std::make_unique<MatchedRelief>(state_->shots);
  if (wanted.terrain.file) {
    Terrain terrain = terrain_under(inputs, calibration.fov.value(), run.reporter);
    calibration.cameras = cameras_over(terrain, calibration.cameras, state_->shots, run);
    state_->relief = std::make_unique<TerrainRelief>(std::move(terrain), *calibration.cameras);
  }
  state_->calibration = std::move(calibration);
}

CorrectedCapture::~CorrectedCapture() = default;

const Calibration& CorrectedCapture::calibration() const { return state_->calibration; }

Balance CorrectedCapture::balance(std::span<const TileIndex> cameras, const Run& run) const {
  return measure_exposure(state_->calibration.balance.value_or(Balance{}), cameras, state_->shots, run);
}

std::unique_ptr<TileSource> CorrectedCapture::source(std::optional<Balance> balance) const {
  return std::make_unique<OrthoSource>(state_->shots, state_->crop, state_->relief.get(), std::move(balance));
}

SeamReport CorrectedCapture::seams(std::optional<Balance> balance, std::vector<TileIndex> tiles,
                                   const Run& run) const {
  const OrthoSource source(state_->shots, state_->crop, state_->relief.get(), std::move(balance));
  const TileGrid grid = source.grid();
  const int margin = std::max(4, grid.tile_size / 10);
  return measure_seams({{grid.origin, {grid.step, grid.step}},
                        {grid.tile_size, grid.tile_size},
                        {margin, margin},
                        [&](TileIndex tile) { return source.with_margin(tile, margin); }},
                       std::move(tiles), run);
}

}  // namespace tilewright
