#include "pipeline/capture_setup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/input_file.hpp"
#include "core/manifest_file.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"
#include "crop/measure_pitch.hpp"

namespace tilewright {
namespace {

/// A share of the pitch. Woods alone can add 2%.
constexpr double clearly_another_camera = 0.025;

/// Takes over what was found for --relief and --balance at the same scale, where `calibration` lacks it.
void adopt_corrections(const Calibration& earlier, Calibration& calibration) {
  if (earlier.pitch != calibration.pitch || earlier.step.value_or(*calibration.step) != calibration.step ||
      earlier.picture_size.value_or(*calibration.picture_size) != calibration.picture_size) {
    return;
  }
  if (!calibration.fov) calibration.fov = earlier.fov;
  if (!calibration.cameras) calibration.cameras = earlier.cameras;
  if (!calibration.balance) {
    calibration.balance = earlier.balance;
  } else if (earlier.balance && earlier.balance->vignette.weights == calibration.balance->vignette.weights) {
    // Screenshots that came after the calibration file was made.
    for (const auto& [camera, light] : earlier.balance->shots) {
      ShotLight& known = calibration.balance->shots[camera];
      if (known.content != light.content) known = light;
    }
  }
}

class CaptureSetup {
 public:
  CaptureSetup(const std::filesystem::path& folder, const CropOptions& options, WorkFolder& work,
               const Run& run)
      : options_(options),
        work_(work),
        run_(run),
        capture_{scan_screenshots(folder, options.prefix, run.reporter)} {
    if (options.calibration) given_ = read_calibration(*options.calibration);
    leave_out_unfinished();
    list_cameras();
    capture_.log = read_camera_log(folder, capture_.files.prefix);
    capture_.grid = choose_grid();
    capture_.frame = choose_frame();
  }

  CalibratedCapture calibrate(bool force) && {
    Calibration calibration = choose_calibration(force);
    calibration.step = capture_.grid.step;
    calibration.phase = capture_.grid.phase;
    calibration.picture_size = capture_.frame;
    if (given_) adopt_corrections(*given_, calibration);
    if (work_.calibration() && (!force || has_only_copies_))
      adopt_corrections(*work_.calibration(), calibration);
    const bool fits_plan = check_against_plan(calibration);
    return {std::move(capture_), calibration, fits_plan};
  }

 private:
  [[nodiscard]] const std::filesystem::path& folder() const { return capture_.files.folder; }

  [[nodiscard]] bool has_whole_screenshot() const {
    return std::ranges::any_of(capture_.files.shots, [](const auto& entry) {
      return !entry.second.file.empty() && !entry.second.is_crop;
    });
  }

  [[nodiscard]] bool check_against_plan(const Calibration& calibration) const {
    if (!options_.plan) return true;
    const std::optional<std::string> fault =
        camera_fault(*options_.plan, has_whole_screenshot() ? calibration.picture_size : std::nullopt,
                     calibration.measurement ? std::optional(calibration.pitch) : std::nullopt);
    if (fault) run_.reporter.warn(*fault + (options_.delete_screenshots ? ". No screenshot is deleted" : ""));
    return !fault;
  }

  void leave_out_unfinished() {
    const auto& finished = options_.watching.finished;
    if (!finished) return;
    for (auto& [camera, shot] : capture_.files.shots) {
      if (!finished->contains(shot.file)) shot = {.marker = shot.marker};
    }
    std::erase_if(capture_.files.shots,
                  [](const auto& entry) { return entry.second.file.empty() && entry.second.marker.empty(); });
  }

  /// A master whose screenshot is gone still stands for its camera.
  void list_cameras() {
    for (const auto& [camera, shot] : capture_.files.shots) {
      cameras_.push_back(camera);
      has_only_copies_ |= !shot.marker.empty();
    }
    MasterStore* masters = options_.prune ? nullptr : work_.masters();
    for (const TileId id : masters != nullptr ? masters->list() : std::vector<TileId>{}) {
      const std::optional<MasterLabel> label = id.lod == 0 ? masters->label_of(id) : std::nullopt;
      const std::optional<CameraPosition> camera = label ? label->from.camera() : std::nullopt;
      if (!camera || capture_.files.shots.contains(*camera)) continue;
      cameras_.push_back(*camera);
      has_only_copies_ = true;
    }
    if (cameras_.empty() && status_of(folder() / manifest_name))
      throw Error(folder(), "is a site, and holds no screenshots",
                  "The screenshots come first, then the site");
    if (cameras_.empty()) {
      throw Error(folder(), "holds no screenshots",
                  "They are named <prefix>_<x>_<z>.png, with the camera's position in whole metres. A tile "
                  "tree has the form 0/<x>/<z>/tile.jpg");
    }
  }

  [[nodiscard]] std::int64_t choose_step() const {
    const std::optional<std::int64_t> calibrated = given_ ? given_->step : std::nullopt;
    if (options_.step) {
      const std::int64_t step = whole_step(*options_.step);
      if (calibrated && *calibrated != step && !options_.pitch) {
        throw Error(options_.calibration.value(),
                    fmt::format("is for a step of {} m, not {}", *calibrated, step),
                    "Leave out --step, or calibrate with it");
      }
      return step;
    }
    try {
      const std::optional<Calibration>& stored = work_.calibration();
      const std::int64_t fallback = stored && stored->step ? *stored->step : CameraGrid{}.step;
      return calibrated ? *calibrated : commonest_gap(cameras_).value_or(fallback);
    } catch (const FormatError& error) {
      throw Error(folder(), error.what(),
                  "Tiles are square: capture with one step, or give a --step that both divide");
    }
  }

  [[nodiscard]] CameraGrid choose_grid() const {
    const std::int64_t step = choose_step();
    if (given_ && given_->phase) {
      // A calibration may come from a trial capture with other positions.
      const CameraGrid calibrated{step, *given_->phase};
      if (std::ranges::any_of(cameras_, [&](CameraPosition camera) { return calibrated.holds(camera); }))
        return calibrated;
    }
    return fit_grid(cameras_, step);
  }

  [[nodiscard]] PixelSize choose_frame() const {
    const std::optional<Calibration>& stored = work_.calibration();
    const std::optional<PixelSize> calibrated = given_ ? given_->picture_size : std::nullopt;
    if ((has_only_copies_ || options_.watching.is_calibrated) && !calibrated && stored &&
        stored->picture_size)
      return *stored->picture_size;

    const std::map<PixelSize, std::size_t> sizes = sample_picture_sizes(capture_.files);
    if (calibrated && (has_only_copies_ || !has_whole_screenshot() || sizes.contains(*calibrated)))
      return *calibrated;
    if (sizes.empty() && !work_.path()) {
      throw Error(folder(), "has had all its screenshots deleted, and this command needs them",
                  "Only `tilewright build`, with the --work folder of their masters, can do without");
    }
    if (sizes.empty()) {
      throw Error(folder(),
                  "has had all its screenshots deleted, and no work folder with their calibration was found",
                  "Give the --work folder that holds their masters. If its calibration.json is lost, "
                  "`tilewright compress` still makes the site");
    }
    if (calibrated && !options_.pitch) {
      throw Error(options_.calibration.value(),
                  fmt::format("is for screenshots of {}, and these are {}", to_text(*calibrated),
                              to_text(commonest(sizes))),
                  "Calibrate this capture");
    }

    return commonest(sizes);
  }

  Calibration choose_calibration(bool force) {
    if (options_.pitch) return {.pitch = *options_.pitch, .sea = given_ ? given_->sea : std::nullopt};
    if (given_) return *given_;
    if (work_.shard()) {
      throw UsageError(
          "--shard needs --pitch or --calibration, so that all shards cut alike. Run `tilewright calibrate "
          "SHOTS -o FILE` first");
    }
    if (const std::optional<Calibration>& stored = work_.calibration();
        stored && still_holds(*stored, force)) {
      return {.pitch = stored->pitch, .measurement = stored->measurement};
    }
    run_.reporter.note("Measuring the pitch");
    return measure_pitch(capture_, options_.corrections.has_relief(), run_);
  }

  /// A rebuild keeps its pitch, so that one new screenshot changes a few tiles and not all of them.
  bool still_holds(const Calibration& stored, bool force) {
    if (stored.step != capture_.grid.step || stored.picture_size != capture_.frame) return false;
    if (options_.watching.is_calibrated) return true;
    if (!stored.measurement) return has_only_copies_;
    const auto unchanged = [&](const Witness& witness) { return is_unchanged(witness); };
    if (!force && std::ranges::any_of(stored.measurement->witnesses, unchanged)) return true;
    return has_only_copies_ && !is_contradicted(stored.pitch);
  }

  bool is_contradicted(Pixels pitch) {
    try {
      return std::abs(measure_pitch(capture_, options_.corrections.has_relief(), run_).pitch / pitch - 1) >
             clearly_another_camera;
    } catch (const Error&) {
      return false;
    }
  }

  bool is_unchanged(const Witness& witness) {
    const auto shot = capture_.files.shots.find(witness.camera);
    try {
      return shot != capture_.files.shots.end() &&
             InputPicture(folder(), shot->second.file, work_.journal()).digest() == witness.content;
    } catch (const InputError&) {
      return false;
    }
  }

  const CropOptions& options_;
  WorkFolder& work_;
  const Run& run_;
  Capture capture_;
  std::optional<Calibration> given_;
  std::vector<CameraPosition> cameras_;
  /// Some masters cannot be made again, so the settings that made them are preferred to fresh ones.
  bool has_only_copies_ = false;
};

}  // namespace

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
      pitch->value, plan.pitch().value, fov_for(*pitch, plan.step_metres(), plan.screen, plan.altitude),
      plan.fov);
}

CalibratedCapture set_up_capture(const std::filesystem::path& folder, const CropOptions& options,
                                 WorkFolder& work, bool force, const Run& run) {
  return CaptureSetup(folder, options, work, run).calibrate(force);
}

}  // namespace tilewright
