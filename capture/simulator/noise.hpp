#pragma once

#include <cmath>

#include "core/interpolation.hpp"
#include "core/random.hpp"

namespace tilewright {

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
    return bilinear<double>({0, 1, ease(u - static_cast<double>(column))},
                            {0, 1, ease(v - static_cast<double>(row))},
                            [&](int right, int down) { return corner(column + right, row + down); });
  }

  /// Fractal noise: the sum of `layers` octaves, each finer and fainter than the one before.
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
  [[nodiscard]] double corner(std::int64_t column, std::int64_t row) const {
    const std::uint64_t bits = scramble(seed_ + static_cast<std::uint64_t>(column + (row << 32)));
    return static_cast<std::int32_t>(bits) * 0x1p-31;
  }

  std::uint64_t seed_;
};

}  // namespace tilewright
