#pragma once

#include <algorithm>
#include <cmath>

#include "core/random.hpp"

namespace tilewright {

/// From 0 at `low` to 1 at `high`, easing in and out.
inline double ramp(double low, double high, double value) {
  const double t = std::clamp((value - low) / (high - low), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Value noise from -1 to 1, with features about one unit across.
class Noise {
 public:
  explicit Noise(std::uint64_t seed) : seed_(scramble(seed)) {}

  [[nodiscard]] double at(double x, double y) const {
    // The offset makes truncation round down, and the skew hides the lattice's axes.
    constexpr double offset = 1 << 24;
    const double u = 0.8 * x + 0.6 * y + offset;
    const double v = 0.8 * y - 0.6 * x + offset;
    const auto column = static_cast<std::int64_t>(u);
    const auto row = static_cast<std::int64_t>(v);
    const double across = eased(u - static_cast<double>(column));
    const auto along = [&](std::int64_t r) {
      return mixed(corner(column, r), corner(column + 1, r), across);
    };
    return mixed(along(row), along(row + 1), eased(v - static_cast<double>(row)));
  }

  /// With finer and finer detail added.
  [[nodiscard]] double layered(double x, double y, int layers) const {
    double sum = 0;
    double weight = 0.6;
    for (int layer = 0; layer < layers; ++layer, weight /= 2) {
      sum += weight * at(x, y);
      const double turned = 1.7 * x + 1.1 * y + 31;
      y = 1.7 * y - 1.1 * x + 17;
      x = turned;
    }
    return sum;
  }

 private:
  static double eased(double t) { return t * t * (3 - 2 * t); }
  static double mixed(double a, double b, double share) { return a + (b - a) * share; }
  [[nodiscard]] double corner(std::int64_t column, std::int64_t row) const {
    const std::uint64_t bits = scramble(seed_ + static_cast<std::uint64_t>(column + (row << 32)));
    return static_cast<std::int32_t>(bits) * 0x1p-31;
  }

  std::uint64_t seed_;
};

}  // namespace tilewright
