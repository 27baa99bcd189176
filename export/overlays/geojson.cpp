#include "export/overlays/geojson.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "world/grid_reference.hpp"

namespace tilewright {
namespace {

bool is_anticlockwise(const Ring& ring) {
  double twice_area = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const WorldPoint a = ring[i].position;
    const WorldPoint b = ring[(i + 1) % ring.size()].position;
    twice_area += a.x.value * b.z.value - b.x.value * a.z.value;
  }
  return twice_area >= 0;
}

std::string json_positions(std::span<const WorldPoint> positions) {
  std::string text;
  for (const WorldPoint position : positions) text += (text.empty() ? "" : ", ") + json_position(position);
  return '[' + text + ']';
}

}  // namespace

std::string json_position(WorldPoint position) {
  return fmt::format("[{}, {}]", position.x.value, position.z.value);
}

std::string json_object(std::span<const Field> fields) {
  std::string text = "{";
  for (const Field& field : fields) {
    if (text.size() > 1) text += ", ";
    text += json_string(field.name);
    text += ": ";
    text += field.is_text ? json_string(field.value) : field.value;
  }
  return text += '}';
}

std::vector<Field> properties_of(const Point& point, const MapFrame& map) {
  std::vector<Field> properties{
      Field::text("kind", point.kind), Field::text("name", point.name),
      Field::text("grid", grid_reference(point.position, map.grid)),
      map.bounds ? Field::flag("on_map", is_inside(point.position, *map.bounds)) : Field{"on_map", "null"}};
  if (point.height) properties.push_back({"height", fmt::format("{}", point.height->value)});
  std::ranges::copy_if(point.fields, std::back_inserter(properties),
                       [&](const Field& field) { return !point.height || field.name != "height"; });
  return properties;
}

void GeoJson::add_feature(std::string_view type, const std::string& coordinates,
                          std::span<const Field> properties) {
  features_ += fmt::format(
      R"({}  {{"type": "Feature", "geometry": {{"type": "{}", "coordinates": {}}}, "properties": {}}})",
      features_.empty() ? "\n" : ",\n", type, coordinates, json_object(properties));
}

void GeoJson::add_point(WorldPoint position, std::span<const Field> properties) {
  add_feature("Point", json_position(position), properties);
}

void GeoJson::add_line(std::span<const WorldPoint> positions, std::span<const Field> properties) {
  add_feature("LineString", json_positions(positions), properties);
}

void GeoJson::add_polygon(std::span<const Ring> rings, std::span<const Field> properties) {
  std::string text;
  for (const Ring& ring : rings) {
    std::vector<WorldPoint> positions;
    for (const Vertex& vertex : ring) positions.push_back(vertex.position);
    positions.push_back(positions.front());
    if (is_anticlockwise(ring) != text.empty()) std::ranges::reverse(positions);
    text += (text.empty() ? "" : ", ") + json_positions(positions);
  }
  add_feature("Polygon", '[' + text + ']', properties);
}

void GeoJson::add(const Point& point, const MapFrame& map) {
  add_point(point.position, properties_of(point, map));
}

std::string GeoJson::text() const {
  return R"({"type": "FeatureCollection", "features": [)" + features_ + "\n]}\n";
}

void JsonList::add(const std::vector<Field>& object) {
  items_ += (items_.empty() ? "\n  " : ",\n  ") + json_object(object);
}

}  // namespace tilewright
