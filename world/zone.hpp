#pragma once

#include <array>

#include "world/point.hpp"

namespace tilewright {

struct Vertex {
  WorldPoint position;
  std::optional<Metres> height;

  /// In three dimensions if both have a height.
  [[nodiscard]] Metres distance_to(const Vertex& other) const {
    const double rise = height && other.height ? (*other.height - *height).value : 0;
    return {std::hypot(distance_between(position, other.position).value, rise)};
  }
};

/// Closes by itself: the first vertex is not repeated. It has at least three.
using Ring = std::vector<Vertex>;

/// Cuts off all that lies on the side that its normal points to. Both are east, north, up.
struct Plane {
  std::string name;  ///< "top" or "bot".
  std::array<double, 3> position;
  std::array<double, 3> normal;
};

struct Zone {
  std::string name;
  std::vector<Ring> rings;  ///< The outline, then the holes.
  std::vector<Plane> planes;
  std::vector<Field> fields;
};

}  // namespace tilewright
