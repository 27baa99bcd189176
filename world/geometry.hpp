#pragma once

#include <algorithm>
#include <cmath>

#include "core/units.hpp"

namespace tilewright {

/// A direction on the map, in degrees clockwise from north.
struct Bearing {
  double degrees = 0;

  /// The same direction, from 0 to under 360 degrees.
  [[nodiscard]] Bearing normalised() const { return {std::fmod(std::fmod(degrees, 360) + 360, 360)}; }
};

/// The distance on the map's plane, ignoring heights.
inline Metres distance_between(WorldPoint a, WorldPoint b) {
  const double east = (b.x - a.x).value;
  const double north = (b.z - a.z).value;
  return {std::sqrt(east * east + north * north)};
}

inline Bearing bearing_between(WorldPoint from, WorldPoint to) {
  return Bearing{std::atan2((to.x - from.x).value, (to.z - from.z).value) / radians_per_degree}.normalised();
}

inline WorldPoint offset_from(WorldPoint from, Metres distance, Bearing bearing) {
  const double angle = bearing.degrees * radians_per_degree;
  return {from.x + distance * std::sin(angle), from.z + distance * std::cos(angle)};
}

/// Whether a point is strictly inside an area. A point on the edge is outside.
inline bool is_inside(WorldPoint point, const WorldRect& area) {
  return point.x > area.west && point.x < area.east && point.z > area.south && point.z < area.north;
}

inline WorldPoint nearest_in(const WorldRect& area, WorldPoint point) {
  return {std::clamp(point.x, area.west, area.east), std::clamp(point.z, area.south, area.north)};
}

}  // namespace tilewright
