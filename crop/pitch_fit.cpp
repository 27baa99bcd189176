#include "crop/pitch_fit.hpp"

#include <fmt/core.h>

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <vector>

#include "core/statistics.hpp"
#include "core/text.hpp"

// Tolerances are shares of the pitch, which are also shares of the camera's altitude: 0.001 is about a metre.
namespace tilewright {
namespace {

using Values = std::vector<double>;

constexpr double ground_tolerance = 0.0012;
/// Hills and woods scatter the pairs by less than this. Beyond it lie false matches and other altitudes.
constexpr double relief_tolerance = 0.04;
constexpr double most_uncertainty = 0.002;
constexpr double most_stretch = 0.01;
constexpr std::size_t pairs_to_settle = 10;

struct Estimate {
  double pitch = 0;
  double spread = 0;
  std::size_t pairs = 0;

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

std::size_t count_near(const Values& values, double centre, double tolerance) {
  return static_cast<std::size_t>(
      std::ranges::count_if(values, [&](double value) { return std::abs(value / centre - 1) <= tolerance; }));
}

/// Tukey's biweight from `start`: values more than `reach` away have no say.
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

/// For errors that go both ways.
Estimate fit_middle(const Values& values) {
  const double middle = median(values);
  Values deviations;
  for (const double value : values) deviations.push_back(std::abs(value - middle));
  constexpr double deviations_in_reach = 7;  // 4.7 standard deviations, the usual choice for the biweight.
  return robust_mean(values, middle,
                     std::max(deviations_in_reach * median(deviations), ground_tolerance * middle));
}

/// Treetops and roofs are nearer the camera than the ground, and nothing is further. So the ground is the
/// lowest pitch that enough pairs agree on, even where most of them see woods.
std::optional<Estimate> fit_ground(const Values& sorted) {
  const std::size_t enough = std::max<std::size_t>(sorted.size() > 8 ? 3 : 2, sorted.size() / 10);
  for (const double value : sorted) {
    if (count_near(sorted, value, ground_tolerance) >= enough) {
      return robust_mean(sorted, value, 2 * ground_tolerance * value);
    }
  }
  return std::nullopt;
}

/// Empty unless the two axes clearly differ.
std::string doubt_of_stretch(std::span<const PairPitch> pairs) {
  const Values along_x = pitches(pairs, [](const PairPitch& pair) { return !pair.along_z; });
  const Values along_z = pitches(pairs, [](const PairPitch& pair) { return pair.along_z; });
  if (along_x.size() < 2 || along_z.size() < 2) return "";
  const Estimate x = fit_middle(along_x);
  const Estimate z = fit_middle(along_z);
  if (std::abs(x.pitch / z.pitch - 1) < most_stretch + 4 * std::hypot(x.uncertainty(), z.uncertainty()))
    return "";
  return fmt::format(
      "the ground moves {:.1f} px along x but {:.1f} px along z, so the pictures are stretched", x.pitch,
      z.pitch);
}

/// Where pictures barely overlap, the pairs over high ground are not found at all, and the rest read low.
bool is_cut_short(std::span<const PairPitch> pairs, const Estimate& estimate) {
  return std::ranges::any_of(pairs, [&](const PairPitch& pair) {
    return !pair.centred && estimate.pitch + 2 * estimate.spread > pair.most_measurable.value;
  });
}

}  // namespace

PitchFit fit_pitch(std::span<const PairPitch> pairs, std::size_t textured) {
  if (textured == 0) return {.doubt = "no two neighbouring screenshots show textured ground"};
  if (pairs.size() < std::min<std::size_t>(3, textured)) {
    return {.doubt = fmt::format("the same ground was found in {} of {} of neighbours", pairs.size(),
                                 counted(textured, "pair"))};
  }

  const Values all = pitches(pairs, [](const PairPitch& /*pair*/) { return true; });
  const double middle = median(all);
  const auto plausible = [&](const PairPitch& pair) {
    return std::abs(pair.pitch.value / middle - 1) <= relief_tolerance;
  };
  const Values agreeing = pitches(pairs, plausible);
  const Values centred =
      pitches(pairs, [&](const PairPitch& pair) { return pair.centred && plausible(pair); });
  const std::optional<Estimate> ground = fit_ground(centred);
  const Estimate estimate = ground.value_or(fit_middle(agreeing));

  PitchFit fit{
      {estimate.pitch}, {estimate.spread}, static_cast<int>(estimate.pairs), doubt_of_stretch(pairs)};
  if (!fit.doubt.empty()) return fit;
  if (agreeing.size() * 4 < all.size() * 3 || estimate.uncertainty() > most_uncertainty) {
    fit.doubt =
        fmt::format("the pairs of neighbours disagree, from {:.1f} to {:.1f} px", all.front(), all.back());
  } else if (!ground && is_cut_short(pairs, estimate)) {
    fit.doubt = "the pictures overlap too little for ground this uneven";
  }
  const bool lowest = centred.empty() || centred.front() > estimate.pitch * (1 - 3 * ground_tolerance);
  fit.settled = fit.doubt.empty() && lowest && estimate.pairs >= pairs_to_settle &&
                estimate.uncertainty() < most_uncertainty / 8;
  return fit;
}

}  // namespace tilewright
