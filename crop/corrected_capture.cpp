#include "crop/corrected_capture.hpp"

#include <fmt/core.h>

#include "core/statistics.hpp"
#include "core/text.hpp"
#include "crop/balance/light_survey.hpp"
#include "crop/ortho_source.hpp"
#include "crop/relief/camera_fit.hpp"
#include "crop/relief/matched_relief.hpp"

namespace tilewright {
namespace {

std::unique_ptr<Relief> terrain_relief(const CorrectedCapture::Inputs& inputs, ShotLibrary& shots,
                                       Calibration& calibration, const Run& run) {
  const Capture& capture = inputs.capture;
  const HeightReading& reading = inputs.corrections.terrain;
  Terrain terrain{
      reading.file.value(), read_heights(reading, inputs.extent, run.reporter).value(),
      ortho_grid(capture, inputs.crop),
      altitude_for(calibration.pitch, capture.grid.step_metres(), capture.frame, calibration.fov.value())};
  for (const auto& [camera, logged] : capture.log) {
    if (capture.grid.holds(camera)) terrain.logged_heights[capture.grid.tile_of(camera)] = logged.height;
  }
  const std::vector<TileIndex> cameras = capture.cameras_on_disk();
  check_coverage(terrain, cameras, run.reporter);

  if (const Digest basis = terrain.digest(); !calibration.cameras || calibration.cameras->basis != basis) {
    if (calibration.cameras && std::ranges::any_of(capture.files.shots, [](const auto& entry) {
          return entry.second.file.empty();
        })) {
      throw Error(
          terrain.file,
          "is not what the masters of deleted screenshots were projected through, or --fov has changed",
          "Nothing was changed. Use the earlier heights, with the same options for them");
    }
    run.reporter.note("Fitting the cameras to the heights");
    calibration.cameras = fit_cameras(terrain, cameras, shots, run);
    if (!calibration.cameras) {
      run.reporter.warn(fmt::format(
          "{} could not be checked, as no screenshots match. The cameras are taken to follow it at {:.1f} m",
          to_text(terrain.file), terrain.altitude.value));
      calibration.cameras = {CameraHeights::Above::terrain, {rounded_to(terrain.altitude.value, 2)}};
    }
    calibration.cameras->basis = basis;
  }
  return std::make_unique<TerrainRelief>(std::move(terrain), *calibration.cameras);
}

/// Each worker has a tile's screenshot and those on either side in hand.
std::size_t views_for(int jobs) { return 2 * static_cast<std::size_t>(jobs) + 4; }

}  // namespace

struct CorrectedCapture::State {
  State(const Inputs& inputs, Calibration& to_complete, int jobs)
      : calibration(to_complete),
        shots(inputs.capture, inputs.crop, inputs.masters, inputs.journal, views_for(jobs)),
        balance(calibration.balance.value_or(Balance{})) {}

  Calibration& calibration;
  ShotLibrary shots;
  Balance balance;
  std::unique_ptr<Relief> relief;
  std::unique_ptr<OrthoSource> source;
};

CorrectedCapture::CorrectedCapture(const Inputs& inputs, Calibration& calibration, const Run& run)
    : state_(std::make_unique<State>(inputs, calibration, run.jobs)) {
  const Corrections& wanted = inputs.corrections;
  if (wanted.has_relief()) calibration.fov = wanted.fov.value_or(calibration.fov.value_or(usual_fov));
  if (wanted.matches_relief) state_->relief = std::make_unique<MatchedRelief>(state_->shots);
  if (wanted.terrain.file) state_->relief = terrain_relief(inputs, state_->shots, calibration, run);
  state_->source = std::make_unique<OrthoSource>(state_->shots, inputs.crop, state_->relief.get(),
                                                 wanted.balance ? &state_->balance : nullptr, inputs.journal);
}

CorrectedCapture::~CorrectedCapture() = default;

TileSource& CorrectedCapture::source() { return *state_->source; }

void CorrectedCapture::balance(std::span<const TileIndex> cameras, const Run& run) {
  state_->balance = balance_light(std::move(state_->balance), cameras, state_->shots, run);
  if (!state_->balance.shots.empty()) state_->calibration.balance = state_->balance;
}

SeamSurvey CorrectedCapture::seams(std::vector<TileIndex> tiles, const Run& run) const {
  return survey_seams(*state_->source, std::move(tiles), run);
}

}  // namespace tilewright
