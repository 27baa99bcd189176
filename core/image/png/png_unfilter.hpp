#pragma once

#include <cstddef>
#include <cstdint>

namespace tilewright {

enum class PngFilter : std::uint8_t { none, sub, up, average, paeth };

/// The first `bytes` of a few consecutive rows.
struct FilteredRows {
  static constexpr std::size_t most = 16;
  /// Bytes that must exist past the ends of `in` and `above`, and on both sides of each row of `out`. `out`
  /// has room for `most` rows, all of which may be overwritten.
  static constexpr std::size_t slack = 128;

  const std::uint8_t* in;  ///< Each row starts with its filter, which must be a PngFilter.
  std::size_t in_stride;
  const std::uint8_t* above;  ///< The unfiltered row before these; zeros for the first.
  std::uint8_t* out;
  std::size_t out_stride;
  std::size_t count;
  std::size_t bytes;
  std::size_t pixel_bytes;  ///< 3 or 4.

  [[nodiscard]] PngFilter filter(std::size_t row) const {
    return static_cast<PngFilter>(in[row * in_stride]);
  }
  [[nodiscard]] const std::uint8_t* in_row(std::size_t row) const { return in + row * in_stride + 1; }
  [[nodiscard]] std::uint8_t* out_row(std::size_t row) const { return out + row * out_stride; }
};

using Unfilter = void (*)(const FilteredRows&);

void unfilter_portable(const FilteredRows& rows);

/// The vectorised unfilter, or null if this processor lacks AVX2.
Unfilter vector_unfilter();

inline Unfilter fastest_unfilter() {
  return vector_unfilter() != nullptr ? vector_unfilter() : unfilter_portable;
}

}  // namespace tilewright
