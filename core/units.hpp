#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <numbers>
#include <optional>

// core/ holds what several stages share and no game's rules: units, errors and threads here, then files
// (io/), text, JSON, images, tiles, screenshots' names (shots/) and a site's files (site/). Start with these
// units.
namespace tilewright {

/// A number that adds to its own kind only, so that metres, pixels, degrees and seconds cannot be mixed.
template <typename Unit>
struct Quantity {
  double value = 0;

  friend constexpr auto operator<=>(Quantity, Quantity) = default;
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.value + b.value}; }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.value - b.value}; }
  friend constexpr Quantity operator*(Quantity a, double factor) { return {a.value * factor}; }
  friend constexpr Quantity operator/(Quantity a, double divisor) { return {a.value / divisor}; }
  friend constexpr double operator/(Quantity a, Quantity b) { return a.value / b.value; }
};

using Metres = Quantity<struct MetreUnit>;
using Pixels = Quantity<struct PixelUnit>;
using Degrees = Quantity<struct DegreeUnit>;
using Seconds = Quantity<struct SecondUnit>;

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr double to_radians(Degrees angle) { return angle.value * radians_per_degree; }
constexpr Degrees to_degrees(double radians) { return {radians / radians_per_degree}; }

/// One value from west to east, and one from south to north.
template <typename Value>
struct PerAxis {
  Value x{};
  Value z{};

  [[nodiscard]] bool is_square() const { return x == z; }
  friend bool operator==(const PerAxis&, const PerAxis&) = default;
};

/// An option such as --step M[,N], whose second value may be left out.
template <typename Value>
struct OneOrTwo {
  Value x{};
  std::optional<Value> z;
};

/// A position in the world. x grows to the east and z to the north.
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

  /// The smallest rectangle that holds this one and `other`.
  [[nodiscard]] WorldRect joined(const WorldRect& other) const {
    return {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
            std::max(north, other.north)};
  }

  /// The ground that both rectangles cover, or nullopt if they at most touch.
  [[nodiscard]] std::optional<WorldRect> overlap(const WorldRect& other) const {
    const WorldRect both{std::max(west, other.west), std::max(south, other.south), std::min(east, other.east),
                         std::min(north, other.north)};
    return both.west < both.east && both.south < both.north ? std::optional(both) : std::nullopt;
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

/// A part of a picture, counted from the picture's top left corner.
struct PixelRect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  static PixelRect covering(PixelSize size) { return {0, 0, size.width, size.height}; }
  [[nodiscard]] int right() const { return left + width; }
  [[nodiscard]] int bottom() const { return top + height; }
  [[nodiscard]] PixelSize size() const { return {width, height}; }
  /// The same pixels, counted from the top left corner of `outer`.
  [[nodiscard]] PixelRect within(PixelRect outer) const {
    return {left - outer.left, top - outer.top, width, height};
  }
  [[nodiscard]] bool lies_in(PixelSize picture) const {
    return left >= 0 && top >= 0 && width > 0 && height > 0 && right() <= picture.width &&
           bottom() <= picture.height;
  }
};

}  // namespace tilewright
