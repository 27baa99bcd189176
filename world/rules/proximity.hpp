#pragma once

#include <array>
#include <map>
#include <span>

#include "world/map_table.hpp"
#include "world/zone.hpp"

namespace tilewright {

/// Wasp Warfare's ranges around a base.
constexpr std::array<std::pair<std::string_view, Metres>, 6> base_ranges{
    {{"hq-build", {120}},
     {"base-area", {250}},
     {"base-build", {370}},
     {"base-protection", {800}},
     {"defense-manning", {350}},
     {"defense-manning-fallback", {250}}}};

/// Which points a query takes. An empty list sets no condition, and texts match in any letter case.
struct PointFilter {
  static constexpr Metres default_lowest{-10};

  std::vector<std::string> kinds;
  std::vector<std::string> sides;
  std::vector<std::string> ignored_sides;
  std::vector<std::pair<std::string, std::string>> properties;
  /// The least height that passes. With `below` alone, it is default_lowest.
  std::optional<Metres> lowest;
  /// The height that points must stay under. A point without a height is at 0.
  std::optional<Metres> below;

  MapFrame map;  ///< Gives the properties grid and on_map.

  [[nodiscard]] bool takes(const Point& point) const;
};

/// A position, and which point it is if it was given by name.
struct Location {
  Vertex place;
  std::optional<std::size_t> index;
};

/// Reads "X,Z" in metres, a point's name, or a grid reference. Throws Error.
Location locate(const std::string& text, std::span<const Point> points, const ReferenceGrid& grid);

/// The points that pass the filter, nearest first, with `distance` and `bearing`. A point that `from` names
/// is left out.
std::vector<Point> nearest_points(std::span<const Point> points, const PointFilter& filter,
                                  const Location& from, std::size_t count, std::optional<Metres> within);

std::vector<Point> points_in_zones(std::span<const Point> points, const PointFilter& filter,
                                   std::span<const Zone> zones);

/// Counts points by their side, in lower case. Points without a side count as "none".
std::map<std::string, std::size_t> count_by_side(std::span<const Point> points);

}  // namespace tilewright
