#include "world/read/json_record.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "world/read/geojson_reader.hpp"
#include "world/read/json_values.hpp"

namespace tilewright {
namespace {

using Type = LooseValue::Type;

bool is_plain_value(const LooseValue& value) { return !value.is(Type::list) && !value.is(Type::object); }

/// Whether a list is meant as coordinates, even with its numbers in quotes or with a faulty one, which must
/// be reported and not skipped.
bool is_meant_as_coordinates(const LooseValue& list) {
  if (list.size() < 2 || list.size() > 3) return false;
  bool has_number = false;
  list.for_each_item([&](const LooseValue& item) { has_number = has_number || number_in(item); });
  return has_number;
}

bool gives_position(std::string_view key, const LooseValue& member) {
  const Role role = role_of(key);
  // A place that is called East is no coordinate.
  if (role == Role::x) return is_plain_value(member) || (key.size() == 1 && member.is(Type::list));
  if (role == Role::position && (is_meant_as_coordinates(member) || member.member("x"))) return true;
  if (role == Role::position || role == Role::position_text) {
    if (member.is(Type::text)) return could_be_position(member.text());
    return equal_ignoring_case(key, "geometry") && member.is(Type::object);
  }
  return equal_ignoring_case(key, "geometries") && member.is(Type::list);
}

void read_members(const LooseValue& object, PointRecord& record, bool with_position);

void read_position(const LooseValue& value, PointRecord& record) {
  if (value.is(Type::object)) return read_members(value, record, /*with_position=*/true);
  std::array<double, 3> numbers{};
  const std::size_t count = read_coordinates(value, numbers);
  record.set_position(std::span(numbers).first(count));
}

void read_member(std::string_view key, const LooseValue& value, PointRecord& record, bool with_position) {
  const Role role = role_of(key);
  if (with_position && role <= Role::north && !value.is(Type::null)) {
    record.set_coordinate(role, coordinate_in(value));
  } else if (with_position && role == Role::position && (value.is(Type::list) || value.member("x"))) {
    read_position(value, record);
  } else if (role == Role::height && number_in(value)) {
    record.set_height(coordinate_in(value));
  } else if (record.wants(role) &&
             (role == Role::other || role == Role::position_text || !value.is(Type::null))) {
    record.add(role, field_from(key, value));
  }
}

void read_members(const LooseValue& object, PointRecord& record, bool with_position) {
  object.for_each_member(
      [&](std::string_view key, const LooseValue& value) { read_member(key, value, record, with_position); });
}

void read_inner_geometry(const GeoFeature& feature, PointRecord& record, SkippedRecords& skipped) {
  if (feature.type != "Point")
    record.fail(fmt::format("the record's position is a {}, and not a Point", feature.type));
  record.set_vertex(read_geojson_position(feature.coordinates, skipped));
  if (feature.properties) read_members(*feature.properties, record, /*with_position=*/false);
}

/// The inner object's members join the outer one's.
void read_wrapped_record(const LooseValue& wrapper, PointRecord& record, SkippedRecords& skipped) {
  const std::optional<LooseValue> area_name = wrapper.member("AreaName");
  if (area_name) {  // One of DayZ's effect areas.
    record.take_y_as_up();
    record.name_if_unnamed(area_name->text());
  }
  wrapper.for_each_member([&](std::string_view key, const LooseValue& member) {
    if (!member.is(Type::object) || !is_record(member))
      return read_member(key, member, record, /*with_position=*/false);
    if (read_feature(member, skipped,
                     [&](const GeoFeature& feature) { read_inner_geometry(feature, record, skipped); }))
      return;
    member.for_each_member([&](std::string_view inner_key, const LooseValue& value) {
      read_member(equal_ignoring_case(inner_key, "radius") ? "radius" : inner_key, value, record,
                  /*with_position=*/true);
    });
    if (wrapper.size() == 1) record.name_if_unnamed(key);
  });
}

/// The first text is the name. Other values are kept as a table's unnamed columns are.
void read_named_position(const LooseValue& list, PointRecord& record) {
  std::size_t column = 0;
  bool is_named = false;
  list.for_each_item([&](const LooseValue& item) {
    ++column;
    if (item.is(Type::list)) return read_position(item, record);
    const bool is_name = item.is(Type::text) && !is_named;
    is_named |= is_name;
    record.add(is_name ? Role::name : Role::other, field_from(fmt::format("column {}", column), item));
  });
}

void read_named_row(const LooseValue& list, PointRecord& record) {
  std::vector<double> numbers;
  list.for_each_item([&](const LooseValue& item) {
    if (item.is(Type::text)) return record.name_if_unnamed(item.text());
    numbers.push_back(item.number());
  });
  record.set_position(numbers);
}

/// A geometry without a feature may carry a name and more beside its coordinates.
void read_foreign_members(const LooseValue& geometry, PointRecord& record) {
  constexpr std::array own{"type", "coordinates", "geometries", "properties", "bbox", "crs"};
  geometry.for_each_member([&](std::string_view key, const LooseValue& value) {
    if (std::ranges::none_of(own, [&](std::string_view each) { return equal_ignoring_case(each, key); }))
      read_member(key, value, record, /*with_position=*/false);
  });
}

void read_point_feature(const GeoFeature& feature, std::string_view key, PointRecords& records) {
  if (feature.shape != GeoFeature::Shape::point)
    return records.skip_geometry(feature.source.line(), feature.type);
  feature.for_each_part([&](const LooseValue& position) {
    PointRecord record(records, feature.source.line());
    record.set_vertex(read_geojson_position(position, records.skipped));
    if (feature.id) record.add(Role::other, field_from("id", *feature.id));
    if (feature.is_bare) read_foreign_members(feature.source, record);
    if (feature.properties) read_members(*feature.properties, record, /*with_position=*/false);
    record.name_if_unnamed(key);
    record.finish();
  });
}

}  // namespace

bool is_coordinate_list(const LooseValue& value) {
  const std::optional<LooseValue> first = value.first_item();
  return first && first->is(Type::number) && (value.size() == 2 || value.size() == 3);
}

bool is_record(const LooseValue& value) {
  bool found = is_coordinate_list(value);
  value.for_each_member([&](std::string_view key, const LooseValue& member) {
    found = found || gives_position(key, member) ||
            (key == "type" && is_geojson_type(member.text()) &&
             (value.member("coordinates") || value.member("properties")));
  });
  return found;
}

bool is_named_position(const LooseValue& value) {
  std::size_t positions = 0;
  bool has_text = false;
  bool has_other = false;
  value.for_each_item([&](const LooseValue& item) {
    positions += is_coordinate_list(item) ? 1 : 0;
    has_text |= item.is(Type::text);
    has_other |= !is_plain_value(item) && !is_coordinate_list(item);
  });
  return positions == 1 && has_text && !has_other;
}

bool is_named_row(const LooseValue& value) {
  const std::optional<LooseValue> first = value.first_item();
  if (!first || !first->is(Type::text) || number_in(*first)) return false;
  std::size_t numbers = 0;
  value.for_each_item([&](const LooseValue& item) { numbers += item.is(Type::number) ? 1 : 0; });
  return numbers + 1 == value.size() && (numbers == 2 || numbers == 3);
}

bool is_wrapped_record(const LooseValue& value) {
  std::size_t records = 0;
  value.for_each_member([&](std::string_view /*key*/, const LooseValue& member) {
    records += member.is(Type::object) && is_record(member) ? 1 : 0;
  });
  return records == 1 && !is_record(value);
}

void read_json_record(const LooseValue& value, const RecordPlace& place, PointRecords& records) {
  if (read_feature(value, records.skipped,
                   [&](const GeoFeature& feature) { read_point_feature(feature, place.key, records); })) {
    records.has_geometries = true;
    return;
  }
  PointRecord record(records, value.line());
  if (is_wrapped_record(value)) {
    read_wrapped_record(value, record, records.skipped);
  } else if (place.is_among_named_rows) {
    read_named_row(value, record);
  } else if (!is_coordinate_list(value) && is_named_position(value)) {
    read_named_position(value, record);
  } else {
    read_position(value, record);
  }
  record.name_if_unnamed(place.key);
  record.finish(place.list_name);
}

}  // namespace tilewright
