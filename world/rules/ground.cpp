#include "world/rules/ground.hpp"

#include <array>

#include "core/text/text.hpp"

namespace tilewright {
namespace {

std::vector<WorldPoint> positions_of_obstacles(std::span<const Point> obstacles, bool moving) {
  constexpr std::array kinds{"vehicle", "car", "motorcycle", "tank", "air", "aircraft", "man", "infantry"};
  std::vector<WorldPoint> positions;
  for (const Point& obstacle : obstacles) {
    if ((std::ranges::find(kinds, lower_case(obstacle.kind)) != kinds.end()) == moving)
      positions.push_back(obstacle.position);
  }
  return positions;
}

}  // namespace

Ground::Ground(const GroundRules& rules, std::optional<WorldRect> map, std::optional<Heights> heights,
               std::span<const Point> obstacles)
    : rules_(rules),
      map_(map),
      heights_(std::move(heights)),
      buildings_(positions_of_obstacles(obstacles, false)),
      vehicles_(positions_of_obstacles(obstacles, true)) {}

std::string_view Ground::objection_to(WorldPoint place) const {
  const Metres margin = rules_.edge_clearance;
  if (map_ && !is_inside(place, {map_->west + margin, map_->south + margin, map_->east - margin,
                                 map_->north - margin}))
    return "off the map or at its edge";
  if (!buildings_.nearest(place, 1, rules_.building_clearance).empty()) return "near a building";
  if (!vehicles_.nearest(place, 1, rules_.vehicle_clearance.value()).empty()) return "near a vehicle";
  return heights_ ? objection_of_terrain(place) : "";
}

std::string_view Ground::objection_of_terrain(WorldPoint place) const {
  const std::optional<Metres> height = height_at(place);
  if (!height) return "not covered by the heights";
  if (*height <= rules_.water_level) return "on water";
  const Metres most_rise = rules_.slope_reach * std::tan(to_radians(rules_.steepest_slope.value()));
  for (int degrees = 0; degrees < 360; degrees += 45) {
    const Metres beside =
        height_at(offset_from(place, rules_.slope_reach, {1.0 * degrees})).value_or(*height);
    if (std::max(beside - *height, *height - beside) > most_rise) return "too steep";
  }
  return "";
}

}  // namespace tilewright
