#include "world/read_zones.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/text.hpp"
#include "world/points_from_json.hpp"
#include "world/zone_area.hpp"

namespace tilewright {
namespace {

using Type = LooseValue::Type;

Ring ring_from(const LooseValue& list) {
  Ring ring;
  list.for_each_item([&](const LooseValue& item) {
    std::array<double, 3> numbers{};
    const bool has_height = read_coordinates(item, numbers) == 3;
    const Vertex vertex{{{numbers[0]}, {numbers[1]}},
                        has_height ? std::optional(Metres{numbers[2]}) : std::nullopt};
    if (ring.empty() || ring.back().position != vertex.position) ring.push_back(vertex);
  });
  if (ring.size() > 1 && ring.front().position == ring.back().position) ring.pop_back();
  if (ring.size() < 3) throw FormatError(list.line(), "a zone needs at least three different vertices");
  return ring;
}

void read_plane(std::string_view name, const LooseValue& value, Zone& zone) {
  const std::optional<LooseValue> active = value.member("active");
  if (!active || !(active->is(Type::flag) || active->is(Type::number)) || active->number() == 0) return;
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
    if (lower == "name" && !value.is(Type::null)) {
      zone.name = field_from(key, value).value;
    } else if ((lower == "top" || lower == "bot") && value.is(Type::object)) {
      read_plane(lower, value, zone);
    } else if (lower != "vertices" && lower != "kind" && lower != "name") {
      zone.fields.push_back(field_from(key, value));
    }
  });
  return zone;
}

void read_geometry(const LooseValue& geometry, const Zone& described, std::vector<Zone>& zones) {
  const auto add_polygon = [&](const LooseValue& rings) {
    if (!rings.first_item()) throw FormatError(rings.line(), "a polygon needs a list of rings");
    Zone& zone = zones.emplace_back(described);
    rings.for_each_item([&](const LooseValue& ring) { zone.rings.push_back(ring_from(ring)); });
  };
  const std::optional<LooseValue> type = geometry.member("type");
  const std::optional<LooseValue> coordinates = geometry.member("coordinates");
  if (type && coordinates && type->text() == "Polygon") add_polygon(*coordinates);
  if (type && coordinates && type->text() == "MultiPolygon") coordinates->for_each_item(add_polygon);
}

/// The other polygons that `export boundary` writes beside the zones.
bool is_derived_area(const std::optional<LooseValue>& properties, const LooseValue& feature) {
  const std::optional<LooseValue> kind = properties ? properties->member("kind") : std::nullopt;
  const std::string_view word = kind ? kind->text() : "";
  return feature.member("geometry") && (word == "paradrop" || word == "town-area" ||
                                        (word == "boundary" && properties->member("enforced")));
}

void find_zones(const LooseValue& value, std::vector<Zone>& zones) {
  const std::optional<LooseValue> properties = value.member("properties");
  if (is_derived_area(properties, value)) return;
  if (const auto vertices = value.member("vertices")) {
    zones.push_back(zone_with_members(value));
    zones.back().rings = {ring_from(*vertices)};
    return;
  }
  read_geometry(value.member("geometry").value_or(value), zone_with_members(properties), zones);
  const LooseValue list = value.member("zones").value_or(value.member("features").value_or(value));
  list.for_each_item([&](const LooseValue& item) { find_zones(item, zones); });
}

std::vector<Zone> read_zone_file(const std::filesystem::path& file) {
  try {
    return zones_in(LooseDocument(read_text_file(file, limits::data_file_bytes)));
  } catch (const FormatError& error) {
    throw InputError(file, error.what(), "Give a BeamNG sites or boundary file, or GeoJSON polygons");
  }
}

}  // namespace

std::vector<Zone> zones_in(const LooseDocument& document) {
  std::vector<Zone> zones;
  for (const LooseDocument::Variable& variable : document.variables())
    find_zones(document.value_of(variable), zones);
  if (zones.empty()) throw FormatError("it holds no zone");
  return zones;
}

std::vector<Zone> read_zones(const ZoneChoice& choice, Reporter& reporter) {
  const auto& [files, only] = choice;
  std::vector<Zone> zones;
  std::vector<std::string> names;
  for (const std::filesystem::path& file : files) {
    for (Zone& zone : read_zone_file(file)) {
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
