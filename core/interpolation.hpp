#pragma once

#include <algorithm>
#include <cmath>

namespace tilewright {

/// Hermite's S-curve, for `t` from 0 to 1.
constexpr double ease(double t) { return t * t * (3 - 2 * t); }

/// Rises along an S-curve from 0 at `low` to 1 at `high`.
constexpr double smoothstep(double low, double high, double value) {
  return ease(std::clamp((value - low) / (high - low), 0.0, 1.0));
}

/// Linear interpolation without branches, so that loops over it can use vectors.
template <typename Real>
constexpr Real mix(Real from, Real to, Real share) {
  return from + (to - from) * share;
}

/// Linear interpolation that is exact at both ends. It rounds differently from `mix`, so exchanging the two
/// changes stored results.
inline double exact_mix(double from, double to, double share) { return std::lerp(from, to, share); }

/// The two samples on either side of a position along one axis.
struct Interval {
  int before = 0;
  int after = 0;
  double share = 0;  ///< From 0 at `before` to 1 at `after`.

  /// An inset that keeps a position short of the last sample, so that `after` is always `before + 1`.
  static constexpr double short_of_last = 1.001;

  /// Of `count` samples, numbered from 0. The position is clamped to the range from 0 to `count - inset`.
  static Interval around(double position, int count, double inset = 1) {
    position = std::clamp(position, 0.0, count - inset);
    const int before = static_cast<int>(position);
    return {before, std::min(before + 1, count - 1), position - before};
  }
};

/// Interpolates between four values of `sample(column, row)`, with the precision of `Real`.
template <typename Real, Real (*blend)(Real, Real, Real) = mix<Real>, typename Sample>
Real bilinear(Interval x, Interval y, Sample sample) {
  const auto along = [&](int row) {
    return blend(sample(x.before, row), sample(x.after, row), static_cast<Real>(x.share));
  };
  return blend(along(y.before), along(y.after), static_cast<Real>(y.share));
}

}  // namespace tilewright
