#include "world/read/geojson_reader.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "world/read/json_values.hpp"

namespace tilewright {
namespace {

/// The members to which GeoJSON gives a meaning, found in one pass.
struct GeoMembers {
  std::string_view type;
  std::optional<LooseValue> geometry;  ///< The geometry and the properties may be null.
  std::optional<LooseValue> properties;
  std::optional<LooseValue> id;
  std::optional<LooseValue> coordinates;
  std::optional<LooseValue> geometries;

  explicit GeoMembers(const LooseValue& object) {
    object.for_each_member([&](std::string_view key, const LooseValue& value) {
      if (equal_ignoring_case(key, "type")) type = value.text();
      if (equal_ignoring_case(key, "geometry")) geometry = value;
      if (equal_ignoring_case(key, "properties")) properties = value;
      if (equal_ignoring_case(key, "id") && !value.is(LooseValue::Type::null)) id = value;
      if (equal_ignoring_case(key, "coordinates")) coordinates = value;
      if (equal_ignoring_case(key, "geometries")) geometries = value;
    });
  }
};

std::optional<GeoFeature::Shape> shape_of(std::string_view type) {
  if (type.starts_with("Multi")) type.remove_prefix(5);
  if (type == "Point") return GeoFeature::Shape::point;
  if (type == "LineString") return GeoFeature::Shape::line;
  if (type == "Polygon") return GeoFeature::Shape::polygon;
  return std::nullopt;
}

/// Whether an object is a GeoJSON Feature. A plain record may have a type or a geometry too, so one word is
/// not enough.
bool is_feature(const GeoMembers& members) {
  const bool says_so = members.type == "Feature";
  if (!members.geometry) return says_so && members.properties;
  return members.geometry->is(LooseValue::Type::object) ||
         (members.geometry->is(LooseValue::Type::null) && (says_so || members.properties));
}

bool is_geometry(const GeoMembers& members) {
  if (members.type == "GeometryCollection") return members.geometries.has_value();
  return members.coordinates && members.coordinates->is(LooseValue::Type::list) && shape_of(members.type);
}

void visit_geometry(const GeoMembers& geometry, GeoFeature feature, SkippedRecords& skipped,
                    const VisitFeature& visit) {
  const std::size_t line = feature.source.line();
  const bool is_collection = geometry.type == "GeometryCollection";
  const std::optional<GeoFeature::Shape> shape = shape_of(geometry.type);
  if (!is_collection && !shape)
    return skipped.add(line, "a geometry of the unknown type " + excerpt(geometry.type));

  const std::optional<LooseValue> content = is_collection ? geometry.geometries : geometry.coordinates;
  if (!content || !content->is(LooseValue::Type::list)) {
    throw FormatError(line, fmt::format("the {} has no list of {}", geometry.type,
                                        is_collection ? "geometries" : "coordinates"));
  }
  if (content->size() == 0) return skipped.add(line, fmt::format("an empty {}", geometry.type));
  if (shape) {
    feature.type = geometry.type;
    feature.shape = *shape;
    feature.coordinates = *content;
    return visit(feature);
  }
  feature.is_in_collection = true;
  content->for_each_item(
      [&](const LooseValue& item) { visit_geometry(GeoMembers(item), feature, skipped, visit); });
}

}  // namespace

bool is_geojson_type(std::string_view type) {
  return type == "Feature" || type == "GeometryCollection" || shape_of(type);
}

bool read_feature(const LooseValue& value, SkippedRecords& skipped, const VisitFeature& visit) {
  if (!value.is(LooseValue::Type::object)) return false;
  const GeoMembers members(value);
  const bool is_bare = !is_feature(members);
  if (is_bare && !is_geometry(members)) return false;

  const GeoFeature feature{.source = value,
                           .properties = members.properties,
                           .id = members.id,
                           .is_bare = is_bare,
                           .coordinates = value};
  if (is_bare) {
    visit_geometry(members, feature, skipped, visit);
  } else if (members.geometry && members.geometry->is(LooseValue::Type::object)) {
    visit_geometry(GeoMembers(*members.geometry), feature, skipped, visit);
  } else {
    skipped.add(value.line(), "a feature without a geometry");
  }
  return true;
}

void read_geojson(const LooseValue& value, SkippedRecords& skipped, const VisitFeature& visit) {
  const LooseValue list = value.member("features").value_or(value);
  if (list.is(LooseValue::Type::list)) {
    list.for_each_item([&](const LooseValue& item) { read_geojson(item, skipped, visit); });
  } else if (!read_feature(value, skipped, visit)) {
    throw FormatError(value.line(), "it is not a GeoJSON FeatureCollection, feature or geometry");
  }
}

Vertex read_geojson_position(const LooseValue& position, SkippedRecords& skipped) {
  std::array<double, 3> numbers{};
  std::size_t count = 0;
  if (position.is(LooseValue::Type::list) && position.size() > numbers.size()) {
    position.for_each_item([&](const LooseValue& item) {
      if (count < numbers.size()) numbers.at(count++) = coordinate_in(item);
    });
    skipped.add(position.line(), "the numbers after a position's third");
  } else {
    count = read_coordinates(position, numbers);
  }
  return {{{numbers[0]}, {numbers[1]}}, count == 3 ? std::optional(Metres{numbers[2]}) : std::nullopt};
}

}  // namespace tilewright
