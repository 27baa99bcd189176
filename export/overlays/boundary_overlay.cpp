#include "export/overlays/boundary_overlay.hpp"

#include <fmt/core.h>

namespace tilewright {
namespace {

Ring outline_of(const WorldRect& area) {
  return {{{area.west, area.south}},
          {{area.east, area.south}},
          {{area.east, area.north}},
          {{area.west, area.north}}};
}

Ring outline_of(const Circle& circle) {
  Ring ring;
  for (int degrees = 0; degrees < 360; degrees += 2)
    ring.push_back({rounded(offset_from(circle.centre, circle.radius, {-1.0 * degrees}))});
  return ring;
}

/// A plane in BeamNG's own form, so that the overlay can be read as zones again.
Field field_for(const Plane& plane) {
  const auto list = [](const std::array<double, 3>& v) {
    return fmt::format("[{}, {}, {}]", v[0], v[1], v[2]);
  };
  return {plane.name, json_object(std::array{Field::flag("active", true), Field{"pos", list(plane.position)},
                                             Field{"normal", list(plane.normal)}})};
}

class OverlayMaker {
 public:
  void add_area(const std::string& kind, std::string_view name, const std::vector<Ring>& rings,
                std::vector<Field> fields) {
    fields.insert(fields.begin(), {Field::text("kind", kind), Field::text("name", name)});
    overlay.features.add_polygon(rings, fields);
    ++overlay.counts[kind];
  }

  void add_paradrops(const std::optional<Extent>& extent, const ParadropRules& rules) {
    for (const auto& [corner, area, heading] : paradrops(extent, rules)) {
      add_area("paradrop", corner, {outline_of(area)},
               {Field::number("heading", heading), Field::number("altitude_min", rules.lowest),
                Field::number("altitude_max", rules.highest), Field::flag("fallback", !extent)});
    }
  }

  void add_zone(const Zone& zone) {
    std::vector<Field> fields = zone.fields;
    for (const Plane& plane : zone.planes) fields.push_back(field_for(plane));
    add_area("zone", zone.name, zone.rings, std::move(fields));
  }

  void add_points(std::span<const Point> points, const MapFrame& map) {
    for (const Point& point : points) {
      overlay.features.add(point, map);
      ++overlay.counts[point.kind];
    }
  }

  BoundaryOverlay overlay;
};

std::vector<Point> shared_towns(const PlayArea& area, const BoundarySettings& settings, Reporter& reporter) {
  if (!settings.towns) return {};
  std::vector<Point> towns = read_points({*settings.towns}, settings.reading, area.map, reporter);
  for (Point& town : towns) town.kind = "town";
  share_towns(towns, extent_of(area.map), settings.town_rules);
  return towns;
}

}  // namespace

BoundaryOverlay make_boundary_overlay(const PlayArea& area, const BoundarySettings& settings,
                                      const std::optional<Heights>& heights, Reporter& reporter) {
  const std::optional<Extent> extent = extent_of(area.map);
  const std::vector<Zone> zones = read_zones(settings.zones, reporter);

  OverlayMaker maker;
  if (extent)
    maker.add_area("boundary", area.map.value().title, {outline_of(extent->rect())},
                   {Field::flag("enforced", area.is_enforced)});
  if (extent || area.is_unknown) maker.add_paradrops(extent, settings.paradrops);
  if (extent) {
    const Circle circle = town_area(*extent, settings.town_rules);
    maker.add_area(
        "town-area", "", {outline_of(circle)},
        {{"centre", json_position(rounded(circle.centre))}, Field::number("radius", circle.radius)});
  }
  for (const Zone& zone : zones) maker.add_zone(zone);
  maker.add_points(place_zone_markers(zones, settings.markers, heights, reporter), frame_of(area.map));
  maker.add_points(shared_towns(area, settings, reporter), frame_of(area.map));
  return std::move(maker.overlay);
}

}  // namespace tilewright
