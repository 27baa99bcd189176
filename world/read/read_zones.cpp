#include "world/read/read_zones.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "core/text/users_text.hpp"
#include "world/read/geojson_reader.hpp"
#include "world/read/json_values.hpp"
#include "world/zone_area.hpp"

namespace tilewright {
namespace {

/// BeamNG's vertices are east, north and up, as GeoJSON's are.
Ring ring_from(const LooseValue& list, SkippedRecords& skipped) {
  Ring ring;
  list.for_each_item([&](const LooseValue& item) {
    const Vertex vertex = read_geojson_position(item, skipped);
    if (ring.empty() || ring.back().position != vertex.position) ring.push_back(vertex);
  });
  if (ring.size() > 1 && ring.front().position == ring.back().position) ring.pop_back();
  if (ring.size() < 3) throw FormatError(list.line(), "a zone needs at least three different vertices");
  return ring;
}

void read_plane(std::string_view name, const LooseValue& value, Zone& zone) {
  const std::optional<LooseValue> active = value.member("active");
  if (!active || !(active->is(LooseValue::Type::flag) || active->is(LooseValue::Type::number)) ||
      active->number() == 0)
    return;
  const double side = name == "top" ? 1 : -1;
  Plane plane{std::string(name), {0, 0, 10 * side}, {0, 0, side}};  // BeamNG's defaults.
  if (const auto position = value.member("pos")) read_coordinates(*position, plane.position);
  if (const auto normal = value.member("normal")) read_coordinates(*normal, plane.normal);
  zone.planes.push_back(std::move(plane));
}

Zone zone_with_members(const std::optional<LooseValue>& object) {
  Zone zone;
  if (!object) return zone;
  object->for_each_member([&](std::string_view key, const LooseValue& value) {
    const std::string lower = lower_case(key);
    if (lower == "name" && !value.is(LooseValue::Type::null)) {
      zone.name = field_from(key, value).value;
    } else if ((lower == "top" || lower == "bot") && value.is(LooseValue::Type::object)) {
      read_plane(lower, value, zone);
    } else if (lower != "vertices" && lower != "kind" && lower != "name") {
      zone.fields.push_back(field_from(key, value));
    }
  });
  return zone;
}

/// The other polygons that `export boundary` writes beside the zones.
bool is_derived_area(const GeoFeature& feature) {
  if (feature.is_bare || !feature.properties) return false;
  const std::string_view kind = feature.properties->member("kind").value_or(feature.source).text();
  return kind == "paradrop" || kind == "town-area" ||
         (kind == "boundary" && feature.properties->member("enforced"));
}

void read_zone_feature(const GeoFeature& feature, std::vector<Zone>& zones, SkippedRecords& skipped) {
  const std::size_t line = feature.source.line();
  if (feature.shape != GeoFeature::Shape::polygon)
    return skipped.add(line, fmt::format("a {}, since it is not a polygon", feature.type));
  if (is_derived_area(feature)) return skipped.add(line, "a map's boundary, paradrop or town area");
  const Zone described = zone_with_members(feature.properties);
  feature.for_each_part([&](const LooseValue& rings) {
    if (!rings.first_item()) throw FormatError(rings.line(), "a polygon needs a list of rings");
    Zone& zone = zones.emplace_back(described);
    rings.for_each_item([&](const LooseValue& ring) { zone.rings.push_back(ring_from(ring, skipped)); });
  });
}

void find_zones(const LooseValue& value, std::vector<Zone>& zones, SkippedRecords& skipped) {
  if (const auto vertices = value.member("vertices")) {
    zones.push_back(zone_with_members(value));
    zones.back().rings = {ring_from(*vertices, skipped)};
    return;
  }
  if (read_feature(value, skipped,
                   [&](const GeoFeature& feature) { read_zone_feature(feature, zones, skipped); }))
    return;
  const LooseValue list = value.member("zones").value_or(value.member("features").value_or(value));
  if (!list.is(LooseValue::Type::list))
    skipped.add(value.line(), "a value that has no vertices and no geometry");
  list.for_each_item([&](const LooseValue& item) { find_zones(item, zones, skipped); });
}

std::vector<Zone> read_zone_file(const std::filesystem::path& file, Reporter& reporter) {
  try {
    SkippedRecords skipped;
    std::vector<Zone> zones =
        zones_in(LooseDocument(read_users_text(file, limits::data_file_bytes, reporter)), skipped);
    skipped.warn(file, reporter);
    return zones;
  } catch (const FormatError& error) {
    throw InputError(file, error.what(), "Give a BeamNG sites or boundary file, or GeoJSON polygons");
  }
}

}  // namespace

std::vector<Zone> zones_in(const LooseDocument& document, SkippedRecords& skipped) {
  std::vector<Zone> zones;
  for (const LooseDocument::Variable& variable : document.variables()) {
    // A value that others refer to need be no zone by itself.
    SkippedRecords unsaid;
    find_zones(document.value_of(variable), zones, variable.is_referred_to ? unsaid : skipped);
  }
  if (zones.empty()) skipped.fail("it holds no zone");
  return zones;
}

std::vector<Zone> read_zones(const ZoneChoice& choice, Reporter& reporter) {
  const auto& [files, only] = choice;
  std::vector<Zone> zones;
  std::vector<std::string> names;
  for (const std::filesystem::path& file : files) {
    for (Zone& zone : read_zone_file(file, reporter)) {
      if (zone.name.empty()) zone.name = fmt::format("Zone {}", names.size() + 1);
      names.push_back(zone.name);
      if (only && !equal_ignoring_case(zone.name, *only)) continue;
      if (const std::optional<std::string> fault = fault_in_outline(zone)) {
        reporter.warn(
            fmt::format("{}: the zone {} {}. Inside is taken by the even-odd rule; correct its vertices",
                        to_text(file), excerpt(zone.name), *fault));
      }
      zones.push_back(std::move(zone));
    }
  }
  if (only && zones.empty()) {
    const std::optional<std::string> closest = closest_word(*only, names);
    throw Error("there is no zone named " + excerpt(*only),
                closest ? "The nearest name is " + excerpt(*closest) : "Check --zones and --zone");
  }
  return zones;
}

}  // namespace tilewright
