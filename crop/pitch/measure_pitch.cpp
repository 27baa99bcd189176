#include "crop/pitch/measure_pitch.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "crop/grid/flat_overlaps.hpp"
#include "crop/pitch/patch_sampling.hpp"

// There are two matchers. Patches allow for parallax, and need some overlap to search in. Whole overlaps are
// exact down to none at all, and fail under parallax.
namespace tilewright {
namespace {

/// Patches need this much overlap. With less on either axis, a capture that they fail on is matched by whole
/// overlaps.
constexpr Pixels too_thin_for_patches{32};
/// If the two axes differ by more than this share from what the steps say, the pictures are stretched.
constexpr double max_flat_stretch = 0.01;

class PitchMeter {
 public:
  PitchMeter(const Capture& capture, const PitchRequest& request, const Run& run)
      : capture_(capture), naming_(capture.files().naming), request_(request), run_(run) {
    if (naming_.has_one_height || (request.is_for_relief && !request.aspect)) request_.aspect = 1;
  }

  /// A game's capture nearly always has parallax, so its patches are tried first.
  MeasuredPitch measure() {
    const bool expects_parallax = naming_.is_prefixed() && !naming_.counts_cells && request_.aspect == 1.0;
    if (!expects_parallax) {
      if (const std::optional<MeasuredPitch> flat = from_overlaps(/*must_be_sharp=*/true)) return *flat;
    }
    if (std::optional<MeasuredPitch> patched = from_patches()) {
      if (!expects_parallax) patched->pitch = {snapped(patched->pitch.x), snapped(patched->pitch.z)};
      return *patched;
    }
    const std::optional<MeasuredPitch> flat = from_overlaps(/*must_be_sharp=*/false);
    if (flat && (!expects_parallax || is_thin(flat->pitch))) return *flat;
    refuse();
  }

 private:
  [[nodiscard]] PerAxis<Pixels> frame() const {
    return {{1.0 * capture_.frame.width}, {1.0 * capture_.frame.height}};
  }

  [[nodiscard]] bool is_thin(PerAxis<Pixels> pitch) const {
    return std::min(frame().x - pitch.x, frame().z - pitch.z) < too_thin_for_patches;
  }

  /// The pitch to assume for an axis that has no neighbours along it, or only blank ones.
  [[nodiscard]] std::optional<Pixels> unmeasured(const AxisOverlap& axis, Pixels side,
                                                 std::optional<Pixels> implied) const {
    if (naming_.has_no_overlap && axis.textured == 0) return side;
    if (axis.textured > 0 && !naming_.is_padded) return std::nullopt;
    if (implied || axis.pairs > 0) return implied;
    return naming_.counts_cells ? std::optional(side) : std::nullopt;
  }

  /// What one axis's pitch says of the other's.
  [[nodiscard]] std::optional<Pixels> implied_by(std::optional<Pixels> pitch, bool along_z) const {
    if (!pitch) return std::nullopt;
    if (naming_.is_padded) return *pitch + (frame().x - frame().z) * (along_z ? 1 : -1);
    if (request_.aspect) return snapped(along_z ? *pitch / *request_.aspect : *pitch * *request_.aspect);
    const bool fits = *pitch <= (along_z ? frame().x : frame().z);
    return naming_.is_prefixed() && fits ? pitch : std::nullopt;
  }

  std::optional<MeasuredPitch> from_overlaps(bool must_be_sharp) {
    if (!flat_) flat_ = measure_flat_overlaps(capture_, run_);
    const auto& [east, north] = flat_->along;
    const auto pitch_of = [&](const AxisOverlap& axis, Pixels side) {
      return axis.width && (axis.is_sharp || !must_be_sharp) ? std::optional(side - *axis.width)
                                                             : std::nullopt;
    };
    const PerAxis<std::optional<Pixels>> found{pitch_of(east, frame().x), pitch_of(north, frame().z)};
    const std::optional<Pixels> x =
        found.x ? found.x : unmeasured(east, frame().x, implied_by(found.z, true));
    const std::optional<Pixels> z =
        found.z ? found.z : unmeasured(north, frame().z, implied_by(found.x, false));
    if (!x || !z) return std::nullopt;
    if (request_.aspect && !naming_.counts_cells &&
        std::abs(*z / *x / *request_.aspect - 1) > max_flat_stretch) {
      problem_ = fmt::format(
          "the ground moves {:.1f} px along x but {:.1f} px along z, which for these steps means that the "
          "pictures are stretched",
          x->value, z->value);
      return std::nullopt;
    }
    if (!found.x && !found.z && east.pairs + north.pairs > 0)
      run_.reporter.note(
          "The pictures' edges are blank, so tilewright assumes that they do not overlap. If they do, give "
          "--pitch");

    std::vector<SampledShot> sampled_shots = flat_->sampled_shots;
    sampled_shots.resize(std::min(sampled_shots.size(), Measurement::max_sampled_shots));
    const int pairs = east.agreeing + north.agreeing;
    return MeasuredPitch{{*x, *z},
                         {pairs, pairs, std::max(east.spread, north.spread), sampled_shots},
                         false,
                         found.z.has_value()};
  }

  std::optional<MeasuredPitch> from_patches() {
    const double aspect = request_.aspect.value_or(1);
    // Other grids become a mosaic, which takes no kept pixels.
    const KeptPart kept =
        request_.is_for_balance && request_.aspect == 1.0 ? KeptPart::whole : KeptPart::tile;
    PatchSamples samples = sample_patches(capture_, aspect, kept, run_);
    // From one height, high ground leaves no overlap between rows, so their pairs would read low.
    const bool has_only_columns = naming_.has_one_height && samples.pairs_along(false) >= 3;
    const PitchFit fit =
        has_only_columns ? samples.fit_along(false, capture_.frame) : samples.fit(aspect, capture_.frame);
    const bool has_rows = samples.pairs_along(true) > 0;
    if (!request_.aspect &&
        (!is_usable(fit) || (!naming_.is_prefixed() && !(has_rows && samples.pairs_along(false) > 0)))) {
      problem_ = fit.is_stretched ? "" : fit.problem;
      is_scattered_ = fit.is_scattered;
      return from_each_axis(samples);
    }
    if (!is_usable(fit)) {
      std::tie(problem_, is_scattered_) = std::tie(fit.problem, fit.is_scattered);
      return std::nullopt;
    }
    warn_of_weakness(fit);
    if (aspect != 1) samples.seams.clear();
    return MeasuredPitch{
        {fit.pitch, fit.pitch * aspect}, samples.measurement(fit), fit.is_scattered, has_rows};
  }

  /// Fits each axis by itself, for columns and rows whose cells need not be square. An axis that the patches
  /// miss may still abut.
  std::optional<MeasuredPitch> from_each_axis(PatchSamples samples) {
    const PerAxis<PitchFit> fits{samples.fit_along(false, capture_.frame),
                                 samples.fit_along(true, capture_.frame)};
    const auto pitch_of = [](const PitchFit& fit, const AxisOverlap& flat,
                             Pixels side) -> std::optional<Pixels> {
      if (fit.problem.empty()) return fit.pitch;
      if (flat.width || flat.pairs == 0) return side - flat.width.value_or(Pixels{});
      return std::nullopt;
    };
    const std::optional<Pixels> x = pitch_of(fits.x, flat_.value().along.x, frame().x);
    const std::optional<Pixels> z = pitch_of(fits.z, flat_.value().along.z, frame().z);
    if (problem_.empty())
      problem_ = fmt::format("along {}, {}", x ? 'z' : 'x', (x ? fits.z : fits.x).problem);
    if (!x || !z || !(fits.x.problem.empty() || fits.z.problem.empty())) return std::nullopt;
    samples.seams.clear();
    return MeasuredPitch{
        {*x, *z}, samples.measurement(fits.x.problem.empty() ? fits.x : fits.z), false, true};
  }

  [[nodiscard]] bool is_usable(const PitchFit& fit) const {
    return fit.problem.empty() || (fit.is_scattered && (request_.is_for_relief || naming_.has_one_height));
  }

  void warn_of_weakness(const PitchFit& fit) const {
    if (request_.is_for_relief) return;
    if (fit.is_scattered) {
      run_.reporter.warn(
          fmt::format("the cameras are all at one height and {}, so the seams will not line up. Add --relief "
                      "auto to correct them",
                      fit.problem));
    } else if (fit.is_thin) {
      run_.reporter.warn(
          fmt::format("the pitch rests on only {} of screenshots. If those show treetops, it is up to 1% too "
                      "high. Capture more open ground to be sure",
                      counted(static_cast<std::size_t>(fit.pairs), "pair")));
    }
  }

  [[noreturn]] void refuse() const {
    throw Error(capture_.files().folder, "the pitch cannot be measured: " + problem_,
                fmt::format("Check that the capture has land and one camera setting, or give --pitch "
                            "PX[,PY]. The pitch is how many pixels the ground moves from one picture to the "
                            "next, which is {},{} if they do not overlap{}{}",
                            capture_.frame.width, capture_.frame.height,
                            naming_.counts_cells ? ", and --first-row north or south" : "",
                            is_scattered_ ? ". Cameras at one fixed height need --relief" : ""));
  }

  const Capture& capture_;
  const Naming& naming_;
  PitchRequest request_;
  const Run& run_;
  std::optional<FlatOverlaps> flat_;
  std::string problem_;
  bool is_scattered_ = false;
};

}  // namespace

MeasuredPitch measure_pitch(const Capture& capture, const PitchRequest& request, const Run& run) {
  return PitchMeter(capture, request, run).measure();
}

}  // namespace tilewright
