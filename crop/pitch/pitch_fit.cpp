#include "crop/pitch/pitch_fit.hpp"

#include <fmt/core.h>

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

using Values = std::vector<double>;
using Place = PairPitch::Place;

/// The thresholds of the pitch fit. Tolerances are shares of the pitch, and so of the altitude: 0.001 is
/// about a metre.
struct PitchFitSettings {
  double centre_tolerance = 0.0005;  ///< How closely pairs over bare ground agree at the centre.
  double ground_tolerance = 0.0015;  ///< How closely they agree around it.
  double halfway_tolerance =
      0.004;                       ///< How closely they agree halfway between the cameras, where hills curve.
  double matching_error = 0.08;    ///< The least tolerance, in pixels.
  double relief_tolerance = 0.04;  ///< Hills and woods scatter pairs by less. Pairs beyond it are outliers.
  double max_uncertainty = 0.002;  ///< The greatest standard error of a usable pitch.
  double max_stretch = 0.01;       ///< The most by which the two axes may differ.
  std::size_t sparse_votes =
      4;  ///< Confirm a sparse pitch. A pair near the centre has two, and any other one.
  double near_share_below = 0.125;  ///< The share of pairs near the centre that may lie below sparse ground.
  double far_share_below =
      0.6;                    ///< The same for the others, which valleys lower as often as ridges raise them.
  std::size_t few_pairs = 5;  ///< Fewer agreeing pairs may all be over trees.
  std::size_t pairs_to_settle = 8;  ///< Sampling goes on until this many agree.
  std::size_t enough_tries = 4;     ///< An axis that never matches in this many pairs is a problem.
  double enough_overlap = 32;       ///< The overlap, in pixels, that such an axis must have room for.
};
constexpr PitchFitSettings pitch_fit;

struct Estimate {
  double pitch = 0;
  double spread = 0;
  std::size_t pairs = 0;
  std::size_t far_pairs =
      0;  ///< Those of `pairs` that confirm the pitch from far off the centre, but barely move it.

  [[nodiscard]] double uncertainty() const { return spread / pitch / std::sqrt(static_cast<double>(pairs)); }
};

template <typename Filter>
Values pitches(std::span<const PairPitch> pairs, Filter keep) {
  Values values;
  for (const PairPitch& pair : pairs) {
    if (keep(pair)) values.push_back(pair.pitch.value);
  }
  std::ranges::sort(values);
  return values;
}

/// Tukey's biweight mean, iterated from `start`. Values more than `reach` away have no weight.
Estimate robust_mean(const Values& values, double start, double reach) {
  const Eigen::ArrayXd observed = Eigen::Map<const Eigen::ArrayXd>(values.data(), std::ssize(values));
  double mean = start;
  Eigen::ArrayXd weights;
  for (int round = 0; round < 20; ++round) {
    weights = (1 - ((observed - mean) / reach).square()).max(0).square();
    mean = (weights * observed).sum() / weights.sum();
  }
  const Eigen::ArrayXd used = (weights > 0).cast<double>();
  const double variance = (used * (observed - mean).square()).sum() / std::max(1.0, used.sum() - 1);
  return {mean, std::sqrt(variance), static_cast<std::size_t>(used.sum())};
}

/// A robust mean around the median, for errors that go both ways.
Estimate fit_middle(const Values& values) {
  const double middle = median(values);
  Values deviations;
  for (const double value : values) deviations.push_back(std::abs(value - middle));
  constexpr double deviations_in_reach = 7;  // 4.7 standard deviations, the standard choice for the biweight.
  return robust_mean(values, middle,
                     std::max(deviations_in_reach * median(deviations), pitch_fit.ground_tolerance * middle));
}

/// Treetops and roofs are nearer the camera than the ground, and nothing is further. So the ground is the
/// lowest pitch that enough pairs agree on, even where most of them see woods.
std::optional<Estimate> fit_ground(const Values& sorted, double tolerance, std::size_t enough) {
  for (auto lowest = sorted.begin(); lowest != sorted.end(); ++lowest) {
    const double reach = std::max(pitch_fit.matching_error, tolerance * *lowest);
    if (std::upper_bound(lowest, sorted.end(), *lowest + reach) - lowest <
        static_cast<std::ptrdiff_t>(enough))
      continue;
    const Values ground(lowest, std::upper_bound(lowest, sorted.end(), *lowest + 2 * reach));
    return robust_mean(ground, median(ground), 2 * reach);
  }
  return std::nullopt;
}

/// Returns `ground` unless many pairs lie below it. Real ground has a sharp lower edge, so such a cluster is
/// treetops, or chance among errors that go both ways.
std::optional<Estimate> if_lowest(const std::optional<Estimate>& ground, const Values& sorted) {
  if (!ground) return std::nullopt;
  const auto below =
      std::ranges::lower_bound(sorted, ground->pitch * (1 - pitch_fit.ground_tolerance)) - sorted.begin();
  return below <= std::ssize(sorted) / 8 ? ground : std::nullopt;
}

double tolerance_of(const PairPitch& pair) {
  constexpr std::array shares{pitch_fit.centre_tolerance, pitch_fit.ground_tolerance,
                              pitch_fit.halfway_tolerance};
  return std::max(pitch_fit.matching_error,
                  shares.at(static_cast<std::size_t>(pair.place)) * pair.pitch.value);
}

/// The mean of the pairs that agree with `pitch`, each weighted by its precision. `doubt` is how many pixels
/// `pitch` may itself be out.
Estimate pooled_around(double pitch, double doubt, std::span<const PairPitch> pairs) {
  Estimate pooled;
  double weights = 0;
  double sum = 0;
  double squares = 0;
  for (const PairPitch& pair : pairs) {
    const double off = pair.pitch.value - pitch;
    if (std::abs(off) > 2 * std::max(doubt, tolerance_of(pair))) continue;
    const double weight = std::pow(tolerance_of(pair), -2);
    weights += weight;
    sum += weight * off;
    squares += weight * off * off;
    ++pooled.pairs;
    if (pair.place == Place::far_from_centre) ++pooled.far_pairs;
  }
  if (pooled.pairs == 0) return pooled;
  pooled.pitch = pitch + sum / weights;
  pooled.spread = std::sqrt(std::max(0.0, squares / weights - std::pow(sum / weights, 2)));
  return pooled;
}

/// Whether so many pairs lie below `pitch` that it must be that of treetops.
bool lies_over_many(double pitch, std::span<const PairPitch> pairs) {
  double excess = 0;
  for (const PairPitch& pair : pairs) {
    if (pair.pitch.value < pitch - 2 * tolerance_of(pair)) ++excess;
    excess -= pair.place == Place::far_from_centre ? pitch_fit.far_share_below : pitch_fit.near_share_below;
  }
  return excess > 0;
}

/// The ground of a sparse capture, in which only the pairs of a row see each other's centres. It is the
/// lowest of those that other pairs confirm, unless many lie below it, which shows it to be treetops.
std::optional<Estimate> fit_sparse_ground(std::vector<PairPitch> pairs) {
  std::ranges::stable_sort(pairs, {}, &PairPitch::pitch);
  for (const PairPitch& lowest : pairs) {
    if (lowest.place == Place::far_from_centre) continue;
    const Estimate rough = pooled_around(lowest.pitch.value, tolerance_of(lowest), pairs);
    const Estimate ground = pooled_around(rough.pitch, rough.spread / 2, pairs);
    if (2 * ground.pairs - ground.far_pairs < pitch_fit.sparse_votes) continue;
    return lies_over_many(ground.pitch, pairs) ? std::nullopt : std::optional(ground);
  }
  return std::nullopt;
}

/// The ground of a dense capture, from the pitches at the centre and from those at or near it.
std::optional<Estimate> fit_dense_ground(const Values& centred, const Values& near_centre) {
  const std::optional<Estimate> ground =
      if_lowest(fit_ground(centred, pitch_fit.centre_tolerance, 2), near_centre);
  if (ground) return ground;
  return if_lowest(fit_ground(near_centre, pitch_fit.ground_tolerance, 2 + near_centre.size() / 4),
                   near_centre);
}

/// Describes the problem if the two axes clearly differ, and is otherwise empty.
std::string stretch_problem(std::span<const PairPitch> pairs) {
  const Values along_x = pitches(pairs, [](const PairPitch& pair) { return !pair.along_z; });
  const Values along_z = pitches(pairs, [](const PairPitch& pair) { return pair.along_z; });
  if (along_x.size() < 2 || along_z.size() < 2) return "";
  const Estimate x = fit_middle(along_x);
  const Estimate z = fit_middle(along_z);
  if (std::abs(x.pitch / z.pitch - 1) <
      pitch_fit.max_stretch + 4 * std::hypot(x.uncertainty(), z.uncertainty()))
    return "";
  return fmt::format(
      "the ground moves {:.1f} px along x but {:.1f} px along z, so the pictures are stretched", x.pitch,
      z.pitch);
}

/// Describes the problem if one axis never matches though it has room to, and is otherwise empty.
std::string direction_problem(std::span<const PairPitch> pairs, TexturedPairs tried, PixelSize picture,
                              double pitch) {
  for (const bool along_z : {false, true}) {
    if (std::ranges::count(pairs, along_z, &PairPitch::along_z) > 0 ||
        (along_z ? tried.along_z : tried.along_x) < pitch_fit.enough_tries)
      continue;
    if (pitch + pitch_fit.enough_overlap > (along_z ? picture.height : picture.width)) continue;
    return fmt::format(
        "neighbours never match along {}, so the pictures may not have north up and east right",
        along_z ? 'z' : 'x');
  }
  return "";
}

/// Whether the standard error is small enough. A few pairs can agree by chance, so theirs is widened much as
/// Student's t would.
bool is_precise(const Estimate& estimate, bool is_ground) {
  if (!is_ground && estimate.pairs < 3) return false;
  const auto pairs = static_cast<double>(estimate.pairs);
  return estimate.uncertainty() * (is_ground ? 1 : 1 + 40 / (pairs * std::sqrt(pairs))) <=
         pitch_fit.max_uncertainty;
}

/// Whether the estimate is biased low: where pictures barely overlap, the pairs over high ground are not
/// found at all.
bool is_cut_short(std::span<const PairPitch> pairs, const Estimate& estimate) {
  return std::ranges::any_of(pairs, [&](const PairPitch& pair) {
    return pair.place == Place::far_from_centre &&
           estimate.pitch + 2 * estimate.spread > pair.max_measurable.value;
  });
}

}  // namespace

PitchFit fit_pitch(std::span<const PairPitch> pairs, TexturedPairs tried, PixelSize picture) {
  const std::size_t textured = tried.along_x + tried.along_z;
  if (textured == 0) return {.problem = "no two neighbouring screenshots show textured ground"};
  if (pairs.size() < std::clamp<std::size_t>(textured, 2, 3)) {
    return {.problem = fmt::format("the same ground was found in {} of {} of neighbours", pairs.size(),
                                   counted(textured, "pair"))};
  }

  const Values all = pitches(pairs, [](const PairPitch& /*pair*/) { return true; });
  const double middle = median(all);
  const auto plausible = [&](const PairPitch& pair) {
    return std::abs(pair.pitch.value / middle - 1) <= pitch_fit.relief_tolerance;
  };
  const Values agreeing = pitches(pairs, plausible);
  const auto no_further_than = [&](Place place) {
    return pitches(pairs, [&](const PairPitch& pair) { return pair.place <= place && plausible(pair); });
  };
  const Values centred = no_further_than(Place::centre);
  const Values near_centre = no_further_than(Place::around_centre);
  std::vector<PairPitch> plausible_pairs;
  std::ranges::copy_if(pairs, std::back_inserter(plausible_pairs), plausible);
  const std::optional<Estimate> ground = is_sparse({middle}, picture)
                                             ? fit_sparse_ground(std::move(plausible_pairs))
                                             : fit_dense_ground(centred, near_centre);
  const Estimate estimate =
      ground.value_or(fit_middle(near_centre.size() * 2 >= agreeing.size() ? near_centre : agreeing));

  PitchFit fit{{estimate.pitch}, {estimate.spread}, static_cast<int>(estimate.pairs), stretch_problem(pairs)};
  fit.is_stretched = !fit.problem.empty();
  if (fit.problem.empty()) fit.problem = direction_problem(pairs, tried, picture, estimate.pitch);
  if (!fit.problem.empty()) return fit;
  if (agreeing.size() * 4 < all.size() * 3 || !is_precise(estimate, ground.has_value())) {
    fit.problem =
        fmt::format("the pairs of neighbours disagree, from {:.1f} to {:.1f} px", all.front(), all.back());
    fit.is_scattered = true;
    fit.pitch = {middle};
  } else if (!ground && is_cut_short(pairs, estimate)) {
    fit.problem = "the pictures overlap too little for ground this uneven";
  }

  fit.is_thin = estimate.pairs < pitch_fit.few_pairs &&
                agreeing.back() > estimate.pitch * (1 + 2 * pitch_fit.ground_tolerance);
  fit.settled = fit.problem.empty() && estimate.pairs - estimate.far_pairs >= pitch_fit.pairs_to_settle &&
                estimate.uncertainty() < pitch_fit.max_uncertainty / 8;
  return fit;
}

}  // namespace tilewright
