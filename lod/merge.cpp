#include "lod/merge.hpp"

#include <algorithm>
#include <cstring>

namespace tilewright {
namespace {

/// One row of the four children side by side. With an odd size, a parent's pixel straddles two of them.
void gather_row(const Quarters& children, int size, int row, int channels, std::uint8_t* to) {
  const std::size_t half = static_cast<std::size_t>(size) * static_cast<std::size_t>(channels);
  const std::size_t west = row < size ? 0 : 2;
  for (std::size_t side = 0; side < 2; ++side, to += half) {
    if (const Image* child = children[west + side]) {
      copy_pixels(child->at(0, row % size), child->channels(), to, channels, size);
    } else {
      std::memset(to, 0, half);
    }
  }
}

/// Averages every pixel with its right neighbour, which vectorises, and then keeps every other one.
void halve_opaque(std::uint8_t* upper, const std::uint8_t* lower, int size, std::uint8_t* to) {
  constexpr std::size_t next = Image::rgb;
  const std::size_t end = 2 * next * static_cast<std::size_t>(size) - next;
  for (std::size_t i = 0; i < end; ++i) {
    upper[i] = static_cast<std::uint8_t>((upper[i] + upper[i + next] + lower[i] + lower[i + next] + 2) / 4);
  }
  for (std::size_t i = 0; i < end; i += 2 * next, to += next) std::memcpy(to, upper + i, next);
}

void halve_with_alpha(const std::uint8_t* upper, const std::uint8_t* lower, int size, std::uint8_t* to) {
  constexpr std::ptrdiff_t next = Image::rgba;
  for (int x = 0; x < size; ++x, upper += 2 * next, lower += 2 * next, to += next) {
    const std::array pixels{upper, upper + next, lower, lower + next};
    unsigned weight = 0;
    for (const std::uint8_t* pixel : pixels) weight += pixel[3];
    to[3] = static_cast<std::uint8_t>((weight + 2) / 4);
    for (int channel = 0; channel < Image::rgb; ++channel) {
      unsigned sum = weight / 2;
      for (const std::uint8_t* pixel : pixels) sum += unsigned{pixel[channel]} * pixel[3];
      // Dividing by a constant is several times quicker, and nearly all pixels are opaque or absent.
      to[channel] = static_cast<std::uint8_t>(weight == 4 * 255 ? sum / (4 * 255)
                                              : weight == 0     ? 0
                                                                : sum / weight);
    }
  }
}

}  // namespace

Image merge_quarters(const Quarters& children) {
  const int size =
      (*std::ranges::find_if(children, [](const Image* child) { return child != nullptr; }))->width();
  const bool opaque = std::ranges::all_of(
      children, [](const Image* child) { return child != nullptr && !child->has_alpha(); });
  Image parent({size, size}, opaque ? Image::rgb : Image::rgba);
  Bytes upper(2 * parent.row_bytes());
  Bytes lower(upper.size());
  for (int y = 0; y < size; ++y) {
    gather_row(children, size, 2 * y, parent.channels(), upper.data());
    gather_row(children, size, 2 * y + 1, parent.channels(), lower.data());
    if (opaque) {
      halve_opaque(upper.data(), lower.data(), size, parent.at(0, y));
    } else {
      halve_with_alpha(upper.data(), lower.data(), size, parent.at(0, y));
    }
  }
  return without_needless_alpha(std::move(parent));
}

}  // namespace tilewright
