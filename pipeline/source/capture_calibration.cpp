#include "pipeline/source/capture_calibration.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "crop/grid/first_row.hpp"
#include "crop/grid/flat_overlaps.hpp"

namespace tilewright {
namespace {

/// How far a measurement may differ, as shares of the pitch. Woods alone can add 2% to one from few pairs.
constexpr double clearly_another_camera = 0.025;
constexpr double clearly_another_pitch = 0.01;
constexpr double spread_of_one_height = 0.15;
/// With this many agreeing pairs, a measurement is held to `clearly_another_pitch`.
constexpr int pairs_for_sure_pitch = 8;
/// A plain crop rounds the pitch, so a user may too.
constexpr Pixels pitch_rounding{0.75};
/// A correction is advised above this jump at the seams, or this share of uneven brightness.
constexpr Pixels visible_jump{1};
constexpr double visible_light = 0.015;

PitchRequest request_for(const Capture& capture, const CropOptions& options) {
  const PerAxis<double> step = capture.lattice().step;
  return {capture.files().naming.counts_cells ? std::nullopt : std::optional(step.z / step.x),
          options.corrections.has_relief(), options.corrections.balance};
}

/// The pitch of --pitch. A single value implies square pixels, so the other axis follows from the steps.
PerAxis<Pixels> given_pitch(const Capture& capture, const CropOptions& options) {
  const auto [x, z] = options.pitch.value();
  const bool has_two_steps = options.step && options.step->z;
  const double aspect =
      has_two_steps ? *options.step->z / options.step->x : request_for(capture, options).aspect.value_or(1);
  return {x, z.value_or(aspect == 1 ? x : snapped(x * aspect))};
}

/// Refuses pictures whose rows join the other way round, since names in metres already say which way is
/// north.
void require_rows_to_join(const Capture& capture, const CropOptions& options, const Run& run) {
  const FirstRow stacked = capture.lattice().first_row;
  if (capture.files().naming.counts_cells || (options.first_row && options.keeps_suspect)) return;
  const FirstRow seen = find_first_row(capture, stacked, run).value_or(stacked);
  if (seen == stacked) return;
  throw Error(capture.files().folder,
              "neighbours match along z only the other way round, so z runs the other way in the names, or "
              "the pictures do not have north up",
              fmt::format("If the lowest z is the {0}ernmost, give --first-row {0}. Otherwise turn the "
                          "camera and capture again",
                          name_of(seen)));
}

/// Whether the stored pitch can be kept, so that one new screenshot changes a few tiles and not all of them.
bool still_holds(const Calibration& stored, const Capture& capture, bool has_only_copies,
                 const CropOptions& options, bool force, int jobs) {
  const CameraGrid& lattice = capture.lattice();
  const bool has_step = capture.files().naming.counts_cells ||
                        stored.step == PerAxis<Metres>{{lattice.step.x}, {lattice.step.z}};
  if (!has_step || stored.picture_size != capture.frame ||
      stored.first_row.value_or(FirstRow::south) != lattice.first_row)
    return false;
  if (options.watching.is_calibrated) return true;
  if (!stored.measurement) return has_only_copies;
  const auto is_unchanged = [&](const SampledShot& sampled_shot) {
    return capture.digest_at(sampled_shot.camera) == sampled_shot.content;
  };
  if (!force && std::ranges::any_of(stored.measurement->sampled_shots, is_unchanged)) return true;
  if (!has_only_copies) return false;
  const std::optional<MeasuredPitch> measured = try_measuring(capture, options, jobs);
  return !measured || std::abs(measured->pitch.x / stored.pitch.x - 1) <= clearly_another_camera;
}

Calibration measured_calibration(const Capture& capture, const CropOptions& options, const Run& run) {
  run.reporter.note("Measuring the pitch");
  std::optional<MeasuredPitch> measured;
  try {
    measured = measure_pitch(capture, request_for(capture, options), run);
  } catch (const Error&) {
    require_rows_to_join(capture, options, run);
    throw;
  }
  if (!measured->has_joined_rows) require_rows_to_join(capture, options, run);
  return {.pitch = measured->pitch, .measurement = measured->measurement};
}

}  // namespace

Calibration choose_pitch(const Capture& capture, const FoundCapture& found, const CropOptions& options,
                         const WorkFolder& work, bool force, const Run& run) {
  if (options.pitch || found.given_calibration) require_rows_to_join(capture, options, run);
  if (options.pitch)
    return {.pitch = given_pitch(capture, options),
            .sea = found.given_calibration ? found.given_calibration->sea : std::nullopt};
  if (found.given_calibration) return *found.given_calibration;
  // Shards must all cut alike. Tiles of a finished map give each the same whole number.
  if (work.shard() && !capture.files().naming.is_cut_from_map) {
    throw UsageError(
        "--shard needs --pitch or --calibration, so that all shards cut alike. Run `tilewright calibrate "
        "SHOTS -o FILE` first");
  }
  const std::optional<Calibration>& stored = work.calibration();
  if (stored && still_holds(*stored, capture, found.has_only_copies, options, force, run.jobs))
    return {.pitch = stored->pitch, .measurement = stored->measurement};
  return measured_calibration(capture, options, run);
}

Calibration with_corrections_of(const Calibration& earlier, Calibration calibration) {
  if (earlier.pitch != calibration.pitch || (earlier.step && earlier.step != calibration.step) ||
      (earlier.picture_size && earlier.picture_size != calibration.picture_size)) {
    return calibration;
  }
  if (!calibration.fov) calibration.fov = earlier.fov;
  if (!calibration.cameras) calibration.cameras = earlier.cameras;
  if (!calibration.balance) {
    calibration.balance = earlier.balance;
  } else if (earlier.balance && earlier.balance->response == calibration.balance->response) {
    // Screenshots that came after the calibration file was made.
    for (const auto& [camera, light] : earlier.balance->shots) {
      ExposureCorrection& known = calibration.balance->shots[camera];
      if (known.content != light.content) known = light;
    }
  }
  return calibration;
}

void require_gains_for_shard(const Calibration& calibration, const CropOptions& options,
                             const WorkFolder& work) {
  if (work.shard() && options.corrections.any() && !options.calibration)
    throw UsageError(
        "--shard with --relief or --balance needs the --calibration of `tilewright calibrate` with those "
        "flags");
  if (work.shard() && options.corrections.balance && !calibration.balance)
    throw Error(options.calibration.value(), "has no gains, and a shard cannot find them alone",
                "Make it with `tilewright calibrate --balance`");
}

Calibration with_grid_and_corrections(Calibration calibration, const Capture& capture,
                                      const FoundCapture& found, const WorkFolder& work, bool force) {
  const CameraGrid& lattice = capture.lattice();
  calibration.step = capture.place.step;
  calibration.phase = lattice.phase;
  calibration.first_row =
      lattice.first_row == FirstRow::north ? std::optional(lattice.first_row) : std::nullopt;
  calibration.picture_size = capture.frame;
  if (found.given_calibration)
    calibration = with_corrections_of(*found.given_calibration, std::move(calibration));
  if (work.calibration() && (!force || found.has_only_copies))
    calibration = with_corrections_of(*work.calibration(), std::move(calibration));
  return calibration;
}

std::optional<MeasuredPitch> try_measuring(const Capture& capture, const CropOptions& options, int jobs) {
  Reporter silent;
  try {
    return measure_pitch(capture, request_for(capture, options), {jobs, silent});
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool contradicts(const MeasuredPitch& measured, PerAxis<Pixels> pitch) {
  const double share = measured.is_scattered                                ? spread_of_one_height
                       : measured.measurement.pairs >= pairs_for_sure_pitch ? clearly_another_pitch
                                                                            : clearly_another_camera;
  return std::abs((measured.pitch.x - pitch.x).value) > std::max(pitch_rounding.value, share * pitch.x.value);
}

std::optional<std::string> camera_fault(const CapturePlan& plan, std::optional<PixelSize> frame,
                                        std::optional<Pixels> pitch) {
  if (frame && frame != plan.screen) {
    return fmt::format(
        "the screenshots are {}, and the plan's screen is {}; use full screen, or plan again with --screen",
        to_text(*frame), to_text(plan.screen));
  }
  if (!pitch || std::abs(*pitch / plan.pitch() - 1) <= clearly_another_camera) return std::nullopt;
  return fmt::format(
      "the pitch is {:.1f} px, and the plan's is {:.1f}. The field of view seems to be {:.1f} degrees and "
      "not {}; check the editor's camera",
      pitch->value, plan.pitch().value, fov_for(*pitch, plan.step_metres(), plan.screen, plan.altitude).value,
      plan.fov.value);
}

std::vector<std::string> advice_on(const Measurement& measured, double metres_per_pixel,
                                   const Corrections& corrections) {
  std::vector<std::string> advice;
  if (!corrections.has_relief() && measured.seam_jump > visible_jump) {
    advice.push_back(
        fmt::format("Hills or trees leave jumps of about {:.1f} m at the seams; --relief auto removes them.",
                    measured.seam_jump.value * metres_per_pixel));
  }
  if (!corrections.balance && measured.uneven_light > visible_light) {
    advice.push_back(fmt::format(
        "Neighbouring screenshots differ in brightness by about {:.0f}%; --balance evens them out.",
        100 * measured.uneven_light));
  }
  return advice;
}

}  // namespace tilewright
