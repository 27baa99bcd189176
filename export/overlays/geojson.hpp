#pragma once

#include <span>
#include <string>

#include "world/map_table.hpp"
#include "world/zone.hpp"

namespace tilewright {

/// Writes a FeatureCollection with one feature a line. Coordinates are [x, z].
class GeoJson {
 public:
  void add_point(WorldPoint position, std::span<const Field> properties);
  void add_line(std::span<const WorldPoint> positions, std::span<const Field> properties);
  /// Closes the rings, and turns the outline anticlockwise and the holes clockwise.
  void add_polygon(std::span<const Ring> rings, std::span<const Field> properties);

  /// Adds a point with `kind`, `name`, `grid`, `on_map` (null without a map), `height` and its own fields.
  void add(const Point& point, const MapFrame& map);

  [[nodiscard]] std::string text() const;

 private:
  void add_feature(std::string_view type, const std::string& coordinates, std::span<const Field> properties);

  std::string features_;
};

/// What GeoJson::add gives a point.
std::vector<Field> properties_of(const Point& point, const MapFrame& map);

std::string json_object(std::span<const Field> fields);
std::string json_position(WorldPoint position);

/// A JSON list of objects, one a line.
class JsonList {
 public:
  void add(const std::vector<Field>& object);
  [[nodiscard]] std::string text() const { return '[' + items_ + (items_.empty() ? "]" : "\n]"); }

 private:
  std::string items_;
};

}  // namespace tilewright
