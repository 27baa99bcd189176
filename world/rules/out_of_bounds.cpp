#include "world/rules/out_of_bounds.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "world/zone_area.hpp"

namespace tilewright {

std::vector<OutOfBoundsPoint> find_out_of_bounds(std::span<const Point> points,
                                                 const std::optional<WorldRect>& map,
                                                 std::span<const Zone> zones) {
  const ZoneArea area(zones);
  std::vector<OutOfBoundsPoint> outside;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const WorldPoint position = points[index].position;
    if (map && !is_inside(position, *map)) {
      outside.push_back({index, true, distance_between(position, nearest_in(*map, position))});
    } else if (!zones.empty() && !area.contains({position, points[index].height})) {
      outside.push_back({index, false, area.distance_to(position)});
    }
  }
  return outside;
}

std::string describe_out_of_bounds(const OutOfBoundsPoint& found, std::span<const Point> points,
                                   std::span<const std::filesystem::path> files) {
  const Point& point = points[found.index];
  const bool apart = found.distance > Metres{0};
  const std::string where = found.is_off_map
                                ? (apart ? "off the map" : "on the map's edge")
                                : (apart ? "outside the zones" : "on a zone's edge, or above or below it");
  return fmt::format("{}, line {}: {} at {},{} is {}{}", to_text(files[point.file]), point.line,
                     point.name.empty() ? "the point" : excerpt(point.name), point.position.x.value,
                     point.position.z.value, apart ? fmt::format("{} m ", rounded(found.distance.value)) : "",
                     where);
}

std::string summarise_out_of_bounds(std::span<const OutOfBoundsPoint> outside, std::span<const Point> points,
                                    std::span<const std::filesystem::path> files) {
  return fmt::format("{} of {} off the map ({}{})", outside.size(), counted(points.size(), "point"),
                     outside.size() > 1 ? "the first: " : "",
                     describe_out_of_bounds(outside.front(), points, files));
}

}  // namespace tilewright
