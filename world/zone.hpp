#pragma once

#include <array>

#include "world/point.hpp"

namespace tilewright {

struct Vertex {
  WorldPoint position;
  std::optional<Metres> height;

  /// The distance in three dimensions if both vertices have a height, and otherwise on the map's plane.
  [[nodiscard]] Metres distance_to(const Vertex& other) const {
    const double rise = height && other.height ? (*other.height - *height).value : 0;
    return {std::hypot(distance_between(position, other.position).value, rise)};
  }
};

/// A closed outline of at least three vertices. The first vertex is not repeated at the end.
using Ring = std::vector<Vertex>;

/// A plane that cuts off the side that its normal points to. Its vectors are east, north, up.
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
