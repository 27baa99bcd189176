#include "world/rules/proximity.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "world/grid_reference.hpp"
#include "world/point_index.hpp"
#include "world/zone_area.hpp"

namespace tilewright {
namespace {

bool is_among(const std::vector<std::string>& words, std::string_view word) {
  return std::ranges::any_of(words, [&](const std::string& each) { return equal_ignoring_case(each, word); });
}

std::string side_of(const Point& point) {
  const std::string side = lower_case(point.property("side"));
  return side.empty() || side == "null" ? "none" : side;
}

bool has_property(const Point& point, const std::pair<std::string, std::string>& wanted,
                  const MapFrame& map) {
  std::string value = point.property(wanted.first);
  if (equal_ignoring_case(wanted.first, "grid")) value = grid_reference(point.position, map.grid);
  if (equal_ignoring_case(wanted.first, "on_map") && map.bounds)
    value = is_inside(point.position, *map.bounds) ? "true" : "false";
  return equal_ignoring_case(value, wanted.second) ||
         (parse_number(value) && parse_number(value) == parse_number(wanted.second));
}

std::optional<WorldPoint> parse_metres(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::optional<double> x = parse_number(trimmed(parts.front()));
  const std::optional<double> z = parse_number(trimmed(parts.back()));
  if (parts.size() != 2 || !x || !z || std::max(std::abs(*x), std::abs(*z)) > limits::point_coordinate)
    return std::nullopt;
  return WorldPoint{{*x}, {*z}};
}

std::optional<Location> find_named(const std::string& name, std::span<const Point> points) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> alike;
  for (std::size_t i = 0; i < points.size() && !name.empty(); ++i) {
    if (equal_ignoring_case(points[i].name, name)) (points[i].name == name ? exact : alike).push_back(i);
  }
  const std::vector<std::size_t>& found = exact.empty() ? alike : exact;
  if (found.empty()) return std::nullopt;
  const Point& point = points[found.front()];
  if (found.size() > 1) {
    throw Error(fmt::format("{} are named {}", counted(found.size(), "point"), excerpt(name)),
                fmt::format("Give the position instead, such as {},{}", point.position.x.value,
                            point.position.z.value));
  }
  return Location{{point.position, point.height}, found.front()};
}

}  // namespace

bool PointFilter::takes(const Point& point) const {
  const Metres height = point.height.value_or(Metres{0});
  if ((lowest || below) && height < lowest.value_or(default_lowest)) return false;
  return (!below || height < *below) && (kinds.empty() || is_among(kinds, point.kind)) &&
         (sides.empty() || is_among(sides, side_of(point))) &&
         (ignored_sides.empty() || !is_among(ignored_sides, side_of(point))) &&
         std::ranges::all_of(properties,
                             [&](const auto& wanted) { return has_property(point, wanted, map); });
}

Location locate(const std::string& text, std::span<const Point> points, const ReferenceGrid& grid) {
  if (const std::optional<WorldPoint> metres = parse_metres(text)) return {{*metres}};
  if (const std::optional<Location> named = find_named(text, points)) return *named;
  if (const std::optional<WorldPoint> square = parse_grid_reference(text, grid)) return {{*square}};

  std::vector<std::string> names;
  for (const Point& point : points.first(std::min<std::size_t>(points.size(), 10'000)))
    names.push_back(point.name);
  std::erase(names, "");
  const std::optional<std::string> closest = closest_word(text, names);
  throw Error(
      fmt::format("{} is not X,Z in metres, a grid reference such as \"045 008\", or a point's name",
                  excerpt(text)),
      closest ? "The nearest name is " + excerpt(*closest) : "Names are looked up in the files of points");
}

std::vector<Point> nearest_points(std::span<const Point> points, const PointFilter& filter,
                                  const Location& from, std::size_t count, std::optional<Metres> within) {
  std::vector<const Point*> candidates;
  std::vector<WorldPoint> positions;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i == from.index || !filter.takes(points[i])) continue;
    candidates.push_back(&points[i]);
    positions.push_back(points[i].position);
  }
  std::vector<Point> found;
  for (const auto [distance, index] :
       PointIndex(std::move(positions)).nearest(from.place.position, count, within)) {
    Point& point = found.emplace_back(*candidates[index]);
    point.set(Field::number("distance", distance));
    point.set(Field::number("bearing", bearing_between(from.place.position, point.position)));
  }
  return found;
}

std::vector<Point> points_in_zones(std::span<const Point> points, const PointFilter& filter,
                                   std::span<const Zone> zones) {
  const ZoneArea area(zones);
  std::vector<Point> found;
  std::ranges::copy_if(points, std::back_inserter(found), [&](const Point& point) {
    return filter.takes(point) && area.contains({point.position, point.height});
  });
  return found;
}

std::map<std::string, std::size_t> count_by_side(std::span<const Point> points) {
  std::map<std::string, std::size_t> counts;
  for (const Point& point : points) ++counts[side_of(point)];
  return counts;
}

}  // namespace tilewright
