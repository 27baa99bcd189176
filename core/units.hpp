#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>

namespace tilewright {

/// A length that adds to its own kind only, so metres and pixels cannot be mixed by accident.
template <typename Unit>
struct Length {
  double value = 0;

  friend constexpr auto operator<=>(Length, Length) = default;
  friend constexpr Length operator+(Length a, Length b) { return {a.value + b.value}; }
  friend constexpr Length operator-(Length a, Length b) { return {a.value - b.value}; }
  friend constexpr Length operator*(Length a, double factor) { return {a.value * factor}; }
  friend constexpr Length operator/(Length a, double divisor) { return {a.value / divisor}; }
  friend constexpr double operator/(Length a, Length b) { return a.value / b.value; }
};

using Metres = Length<struct MetreUnit>;
using Pixels = Length<struct PixelUnit>;

/// x grows east and z north.
struct WorldPoint {
  Metres x;
  Metres z;
  friend bool operator==(const WorldPoint&, const WorldPoint&) = default;
};

struct WorldRect {
  Metres west;
  Metres south;
  Metres east;
  Metres north;

  /// The rectangle around both.
  [[nodiscard]] WorldRect joined(const WorldRect& other) const {
    return {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
            std::max(north, other.north)};
  }
};

/// The ground that a map covers.
struct Extent {
  Metres width;
  Metres height;
  WorldPoint origin;  ///< The south-west corner.
  [[nodiscard]] WorldRect rect() const { return {origin.x, origin.z, origin.x + width, origin.z + height}; }
};

struct PixelSize {
  int width = 0;
  int height = 0;
  [[nodiscard]] std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  friend auto operator<=>(const PixelSize&, const PixelSize&) = default;
};

/// Counted from a picture's top left corner.
struct PixelRect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  static PixelRect covering(PixelSize size) { return {0, 0, size.width, size.height}; }
  [[nodiscard]] int right() const { return left + width; }
  [[nodiscard]] int bottom() const { return top + height; }
  [[nodiscard]] PixelSize size() const { return {width, height}; }
  [[nodiscard]] bool lies_in(PixelSize picture) const {
    return left >= 0 && top >= 0 && width > 0 && height > 0 && right() <= picture.width &&
           bottom() <= picture.height;
  }
};

}  // namespace tilewright
