#include "world/rules/zone_markers.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

void mark_edge(const Zone& zone, const Vertex& from, const Vertex& to, Metres spacing,
               std::vector<Point>& markers) {
  const double count = std::max(1.0, std::floor(from.distance_to(to) / spacing));
  if (count + static_cast<double>(markers.size()) > limits::markers) {
    throw Error(fmt::format("the zone {} takes the markers past the limit of {}", excerpt(zone.name),
                            limits::markers),
                "Check its vertices, or give a larger --marker-spacing");
  }
  const std::vector<Field> fields{Field::text("zone", zone.name),
                                  Field::number("heading", bearing_between(from.position, to.position))};
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const auto between = [&](Metres a, Metres b) { return a + (b - a) * (i / count); };
    const WorldPoint position{between(from.position.x, to.position.x),
                              between(from.position.z, to.position.z)};
    markers.push_back(
        {position, from.height && to.height ? std::optional(between(*from.height, *to.height)) : std::nullopt,
         "marker", "", fields});
  }
}

void set_on_terrain(std::vector<Point>& markers, const Heights& heights, Degrees steepest_slope,
                    Reporter& reporter) {
  std::erase_if(markers, [&](const Point& marker) {
    return heights.slope_at(marker.position).value_or(Degrees{}) > steepest_slope;
  });
  std::size_t uncovered = 0;
  for (Point& marker : markers) {
    const std::optional<Metres> ground = heights.at(marker.position);
    if (ground) marker.height = ground;
    uncovered += ground ? 0 : 1;
  }
  if (uncovered > 0)
    reporter.warn(fmt::format("the heights do not cover {}, which stay at their zone's height",
                              counted(uncovered, "marker")));
}

}  // namespace

std::vector<Point> place_zone_markers(std::span<const Zone> zones, const ZoneMarkerRules& rules,
                                      const std::optional<Heights>& heights, Reporter& reporter) {
  std::vector<Point> markers;
  for (const Zone& zone : zones) {
    for (const Ring& ring : zone.rings) {
      for (std::size_t i = 0; i < ring.size(); ++i)
        mark_edge(zone, ring[i], ring[(i + 1) % ring.size()], rules.spacing, markers);
    }
  }
  if (heights) set_on_terrain(markers, *heights, rules.steepest_slope, reporter);
  for (Point& marker : markers) {
    marker.position = rounded(marker.position);
    if (marker.height) marker.height = Metres{rounded(marker.height->value)};
  }
  return markers;
}

}  // namespace tilewright
