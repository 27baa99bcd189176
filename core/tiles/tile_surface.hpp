#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/bytes.hpp"

namespace tilewright {

/// The visible surface of a LOD 0 tile, on a lattice from its north-west corner to its south-east one.
/// A *scale* is how many times larger than at the calibrated pitch the camera sees the ground there, so the
/// ground lies altitude / scale below that camera.
class TileSurface {
 public:
  static constexpr int nodes = 65;

  TileSurface() = default;
  /// The surface stays empty unless `stored` has the size of a whole one.
  explicit TileSurface(ByteView stored) {
    if (stored.size() == 2 * count) append(bytes_, stored);
  }

  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  /// Big-endian 16-bit numbers: the scale in 8192ths, doubled, plus 1 if it was measured.
  [[nodiscard]] ByteView bytes() const { return bytes_; }

  [[nodiscard]] double scale(int column, int row) const {
    return std::max(1U, sample(column, row) >> 1) / unit;
  }
  /// False for a node that was interpolated from its neighbours.
  [[nodiscard]] bool is_measured(int column, int row) const { return (sample(column, row) & 1) != 0; }

  /// Appends the next node, row by row from the north-west.
  void add(double scale, bool is_measured) {
    const long number = 2 * std::clamp(std::lround(scale * unit), 1L, 32'767L) + (is_measured ? 1 : 0);
    bytes_.push_back(static_cast<std::uint8_t>(number >> 8));
    bytes_.push_back(static_cast<std::uint8_t>(number));
  }

 private:
  static constexpr std::size_t count = std::size_t{nodes} * nodes;
  static constexpr double unit = 8192;

  [[nodiscard]] unsigned sample(int column, int row) const {
    const auto at = static_cast<std::size_t>(2 * (row * nodes + column));
    return unsigned{bytes_[at]} << 8 | bytes_[at + 1];
  }

  Bytes bytes_;
};

}  // namespace tilewright
