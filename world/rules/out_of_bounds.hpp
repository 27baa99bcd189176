#pragma once

#include <filesystem>
#include <span>

#include "world/zone.hpp"

namespace tilewright {

struct OutOfBoundsPoint {
  std::size_t index = 0;
  bool is_off_map = false;  ///< Otherwise it is on the map but in no zone.
  /// The distance from the map, or else from the nearest zone. It is 0 on an edge.
  Metres distance;
};

/// The points that are not strictly inside the map, if there is one, and inside a zone, if there are any.
std::vector<OutOfBoundsPoint> find_out_of_bounds(std::span<const Point> points,
                                                 const std::optional<WorldRect>& map,
                                                 std::span<const Zone> zones);

/// One line about a point, such as: points.json, line 9: "Depot" at -12,400 is 12 m off the map
std::string describe_out_of_bounds(const OutOfBoundsPoint& found, std::span<const Point> points,
                                   std::span<const std::filesystem::path> files);

/// Says how many points are out of bounds, and describes the first.
std::string summarise_out_of_bounds(std::span<const OutOfBoundsPoint> outside, std::span<const Point> points,
                                    std::span<const std::filesystem::path> files);

}  // namespace tilewright
