#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/fast_math.hpp>

// What the portable cubic sampler and the one for AVX2 share. Both work in whole numbers, and agree exactly.
namespace tilewright::cubic {

constexpr int phase_bits = 5;
constexpr int phases = 1 << phase_bits;  ///< Positions are rounded to this fraction of a pixel.
constexpr int taps = 4;
/// The weights down a column are small enough that their sums fit 16 bits.
constexpr int column_bits = 7;
constexpr int row_bits = 10;
constexpr int mid_level = 128;
/// Sums are taken relative to mid-grey, so that they fit signed lanes. This puts it back, and rounds.
constexpr int rounding = (2 * mid_level + 1) << (column_bits + row_bits - 1);

/// The Catmull-Rom kernel, which neither blurs nor sharpens, as whole numbers that sum to 2 to the `bits`.
inline std::array<int, taps> weights_of(std::size_t phase, int bits) {
  constexpr double a = -0.5;
  const double fraction = static_cast<double>(phase) / phases;
  const int one = 1 << bits;
  const auto near = [](double t) { return ((a + 2) * t - (a + 3)) * t * t + 1; };
  const auto far = [](double t) { return a * (t - 1) * (t - 2) * (t - 2); };
  std::array<int, taps> weights{cvRound(one * far(1 + fraction)), cvRound(one * near(fraction)),
                                cvRound(one * near(1 - fraction)), cvRound(one * far(2 - fraction))};
  weights.at(fraction < 0.5 ? 1 : 2) += one - weights[0] - weights[1] - weights[2] - weights[3];
  return weights;
}

/// Where some consecutive pixels are sampled.
struct Places {
  static constexpr int most = 64;
  static constexpr int at_edge = -1;
  /// The byte at which each pixel's 4x4 source pixels begin. Each of their rows has 16 bytes that may be
  /// read.
  std::array<int, most> corners;
  std::array<unsigned, most> across;  ///< The phases.
  std::array<unsigned, most> down;
};

/// Draws the first `count` places two at a time, up to a pair with a place at the edge. Returns how many it
/// drew.
using PairSampler = int (*)(const std::uint8_t* pixels, int row_bytes, const Places& places, int count,
                            std::uint8_t* out);

/// Null if the processor lacks AVX2.
PairSampler pair_sampler();

}  // namespace tilewright::cubic
