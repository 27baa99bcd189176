#pragma once

#include <cstddef>
#include <cstdint>

namespace tilewright {

enum class PngFilter : std::uint8_t { none, sub, up, average, paeth };

/// The first `bytes` of one row. All three buffers need `slack` more bytes after those, which may be read,
/// and in `out` overwritten.
struct FilteredRow {
  static constexpr std::size_t slack = 16;

  PngFilter filter;
  const std::uint8_t* in;
  const std::uint8_t* above;  ///< The unfiltered row before this one; zeros for the first.
  std::uint8_t* out;
  std::size_t bytes;
  std::size_t pixel_bytes;  ///< 3 or 4.
};

using Unfilter = void (*)(const FilteredRow&);

void unfilter_portable(const FilteredRow& row);

/// Null unless this processor has the vector instructions that it needs.
Unfilter vector_unfilter();

inline Unfilter fastest_unfilter() {
  return vector_unfilter() != nullptr ? vector_unfilter() : unfilter_portable;
}

}  // namespace tilewright
