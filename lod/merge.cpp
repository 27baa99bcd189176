#include "lod/merge.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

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

/// Takes the mean at every byte and then keeps every other pixel, since only that vectorises.
void halve_opaque(const Image& image, Image& half) {
  constexpr std::size_t next = Image::rgb;
  const std::size_t count = 2 * half.row_bytes() - next;
  std::vector<std::uint8_t> means(count);
  for (int y = 0; y < half.height(); ++y) {
    const std::uint8_t* const upper = image.at(0, 2 * y);
    const std::uint8_t* const lower = image.at(0, 2 * y + 1);
    std::uint8_t* const mean = means.data();
    TILEWRIGHT_NO_OVERLAP
    for (std::size_t i = 0; i < count; ++i) {
      const auto sum =
          static_cast<std::uint16_t>(upper[i] + upper[i + next] + lower[i] + lower[i + next] + 2);
      mean[i] = static_cast<std::uint8_t>(sum >> 2);
    }
    std::uint8_t* to = half.at(0, y);
    std::size_t i = 0;
    // Four bytes are one store, and the next pixel overwrites the fourth.
    for (; i + next < count; i += 2 * next, to += next) std::memcpy(to, mean + i, next + 1);
    std::memcpy(to, mean + i, next);
  }
}

Image halved(const Image& image) {
  Image half({image.width() / 2, image.height() / 2}, image.channels());
  if (!image.has_alpha()) {
    with_wide_vectors([&] { halve_opaque(image, half); });
    return half;
  }
  for (int y = 0; y < half.height(); ++y)
    halve_with_alpha(image.at(0, 2 * y), image.at(0, 2 * y + 1), half.width(), half.at(0, y));
  return without_needless_alpha(std::move(half));
}

const MergePiece& first_of(const Pieces& pieces) {
  return **std::ranges::find_if(pieces, [](const MergePiece* piece) { return piece != nullptr; });
}

Image joined(const Pieces& pieces) {
  const int size = first_of(pieces).image.width();
  const bool opaque = std::ranges::all_of(
      pieces, [](const MergePiece* piece) { return piece != nullptr && !piece->image.has_alpha(); });
  Image whole({2 * size, 2 * size}, opaque ? Image::rgb : Image::rgba);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const MergePiece* piece = pieces.at(static_cast<std::size_t>(quarter));
    for (int y = 0; y < size; ++y) {
      std::uint8_t* to = whole.at(quarter % 2 * size, quarter / 2 * size + y);
      if (piece != nullptr) {
        copy_pixels(piece->image.at(0, y), piece->image.channels(), to, whole.channels(), size);
      } else {
        std::memset(to, 0, whole.row_bytes() / 2);
      }
    }
  }
  return whole;
}

}  // namespace

MergePiece::MergePiece(Image child)
    : is_halved(child.width() % 2 == 0), image(is_halved ? halved(child) : std::move(child)) {}

Image merge_pieces(const Pieces& pieces) {
  return first_of(pieces).is_halved ? joined(pieces) : halved(joined(pieces));
}

}  // namespace tilewright
