#pragma once

#include <cstdint>

namespace tilewright {

/// SplitMix64's mixing step: any change of input changes about half the bits.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Seeded numbers that are the same with every compiler, which the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15); }
  /// A number that is at least `least` and below `most`.
  double between(double least, double most) {
    return least + (most - least) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }
  /// A whole number from 0 to `count` - 1.
  std::size_t index(std::size_t count) { return static_cast<std::size_t>(bits() % count); }
  bool chance(double share) { return between(0, 1) < share; }

 private:
  std::uint64_t state_;
};

}  // namespace tilewright
