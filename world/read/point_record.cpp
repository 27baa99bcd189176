#include "world/read/point_record.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "world/read/position_text.hpp"

namespace tilewright {
namespace {

constexpr std::size_t most_fields = 1000;

/// Whether a field has one of other tools' names for the kind. Such a field is also kept as it is.
bool is_type_field(std::string_view name) {
  return equal_ignoring_case(name, "mapLocationType") || equal_ignoring_case(name, "type") ||
         equal_ignoring_case(name, "category");
}

/// A kind in our spelling: SUPPLY_CACHE becomes supply-cache.
std::string as_kind(std::string_view type) {
  std::string kind = lower_case(type);
  std::ranges::replace(kind, '_', '-');
  // DayZ's cfgEffectArea.json has ContaminatedArea_Static and its like.
  if (kind.starts_with("contaminatedarea")) return "contaminated-area";
  return kind;
}

std::string_view kind_for_list(std::string_view list_name) {
  if (list_name.empty()) return {};
  const std::string name = lower_case(list_name);
  for (const auto& [word, kind] : {std::pair{"supply", "supply-cache"},
                                   {"cache", "supply-cache"},
                                   {"town", "town"},
                                   {"cities", "town"},
                                   {"resource", "resource-depot"},
                                   {"base", "base"},
                                   {"safepositions", "safe-position"}}) {
    if (name.find(word) != std::string::npos) return kind;
  }
  return {};
}

}  // namespace

Role role_of(std::string_view key) {
  using enum Role;
  constexpr std::array<std::pair<std::string_view, Role>, 28> roles{{{"x", x},
                                                                     {"y", y},
                                                                     {"z", z},
                                                                     {"name", name},
                                                                     {"kind", kind},
                                                                     {"height", height},
                                                                     {"grid", derived},
                                                                     {"on_map", derived},
                                                                     {"east", x},
                                                                     {"easting", x},
                                                                     {"north", north},
                                                                     {"northing", north},
                                                                     {"locationXZ", position},
                                                                     {"gameCoords", position},
                                                                     {"position", position},
                                                                     {"pos", position},
                                                                     {"coordinates", position},
                                                                     {"coords", position},
                                                                     {"location", position},
                                                                     {"label", name},
                                                                     {"xyz", position_text},
                                                                     {"xz", position_text},
                                                                     {"xy", position_text},
                                                                     {"wkt", position_text},
                                                                     {"wkt_geom", position_text},
                                                                     {"geometry", position_text},
                                                                     {"geom", position_text},
                                                                     {"the_geom", position_text}}};
  if (key.ends_with(')') || key.ends_with(']')) key = trimmed(key.substr(0, key.find_first_of("([")));
  for (const auto& [word, role] : roles) {
    if (equal_ignoring_case(word, key)) return role;
  }
  return other;
}

bool could_be_position(std::string_view text) {
  return parse_position(text, DecimalMark::comma) || parse_wkt(text);
}

bool is_code(std::string_view name, std::string_view text) {
  const bool has_mark = text.find_first_of(".,") != std::string_view::npos;
  return (text.size() > 1 && text[0] == '0' && text[1] != '.' && text[1] != ',') || text.starts_with('\'') ||
         (equal_ignoring_case(name, "id") && has_mark) ||
         ((text.size() > 15 || text.find_first_of("+eE") != std::string_view::npos) && !has_mark);
}

void PointRecords::skip_geometry(std::size_t line, std::string_view type) {
  has_geometries = true;
  skipped.add(line, fmt::format("a {}, since it is not a point", type));
}

PointRecord::PointRecord(PointRecords& records, std::size_t line) : records_(records) {
  point_.line = static_cast<std::uint32_t>(line);
}

void PointRecord::fail(const std::string& what) const { throw FormatError(point_.line, what); }

void PointRecord::set_coordinate(Role axis, double value) {
  if (std::abs(value) > limits::point_coordinate)
    fail(fmt::format("{} is beyond the limit of {} m", value, limits::point_coordinate));
  std::optional<Metres>& coordinate = coordinates_.at(static_cast<std::size_t>(axis));
  if (coordinate && coordinate->value != value) fail("it gives one coordinate twice, with different values");
  coordinate = Metres{value};
}

void PointRecord::set_position(std::span<const double> numbers) {
  set_coordinate(Role::x, numbers.front());
  set_coordinate(Role::z, numbers.back());
  if (numbers.size() == 3) set_coordinate(Role::y, numbers[1]);
}

void PointRecord::set_vertex(const Vertex& vertex) {
  set_coordinate(Role::x, vertex.position.x.value);
  set_coordinate(Role::north, vertex.position.z.value);
  if (vertex.height) set_coordinate(Role::y, vertex.height->value);
}

void PointRecord::name_if_unnamed(std::string_view name) {
  if (point_.name.empty()) point_.name = trimmed(name);
}

void PointRecord::add(Role role, Field field) {
  if ((role == Role::position || role == Role::position_text) && field.is_text)
    position_texts_.push_back(field);
  const bool is_label = role == Role::name && equal_ignoring_case(field.name, "label");
  if (role == Role::kind) point_.kind = trimmed(field.value);
  if (role == Role::name && (!is_label || point_.name.empty())) point_.name = trimmed(field.value);
  if (role == Role::kind || (role == Role::name && !is_label)) return;
  if (field.is_text && is_type_field(field.name) &&
      (type_.empty() || equal_ignoring_case(field.name, "mapLocationType")))
    type_ = as_kind(field.value);
  if (point_.fields.size() >= most_fields)
    fail(fmt::format("it has more than the limit of {} fields", most_fields));
  if (records_.keep_fields) point_.set(std::move(field));
}

void PointRecord::finish(std::string_view list_name) {
  const bool has_coordinate = std::ranges::any_of(coordinates_, &std::optional<Metres>::has_value);
  if (!has_coordinate && !position_texts_.empty()) return finish_by_text(list_name);
  add_point(list_name);
}

void PointRecord::finish_by_text(std::string_view list_name) {
  for (const Field& text : position_texts_) {
    const std::optional<std::vector<double>> numbers = parse_position(text.value, records_.mark);
    const std::optional<Wkt> wkt = numbers ? std::nullopt : parse_wkt(text.value);
    if (!numbers && !wkt) continue;
    std::erase_if(point_.fields, [&](const Field& field) { return field.name == text.name; });
    if (numbers) {
      set_position(*numbers);
      return add_point(list_name);
    }
    if (wkt->points.empty()) records_.skip_geometry(point_.line, wkt->type);
    for (const Vertex& vertex : wkt->points) {
      PointRecord each(records_, point_.line);
      each.point_ = point_;
      each.type_ = type_;
      each.set_vertex(vertex);
      each.add_point(list_name);
    }
    return;
  }
  const Field& first = position_texts_.front();
  fail(fmt::format(
      "{} must be two or three numbers or a WKT point, not {}{}", first.name, excerpt(first.value),
      could_be_position(first.value) ? "; say what its commas are with --decimal comma or --decimal point"
                                     : ""));
}

void PointRecord::add_point(std::string_view list_name) {
  const auto& [x, y, z, north] = coordinates_;
  if (!x || !(y || z || north))
    fail("the record has no position: it needs x and z, or a list of two or three numbers");
  point_.position = {*x, north.value_or(z.value_or(y.value_or(Metres{})))};
  if (north && !point_.height) point_.height = y ? y : z;
  if (!north && y && z) {
    if (is_y_up_) {
      set_vertical(point_, *y);
    } else {
      records_.middle_coordinates.emplace_back(records_.points.size(), *y);
    }
  }
  if (point_.kind.empty()) point_.kind = type_.empty() ? kind_for_list(list_name) : type_;
  records_.points.push_back(std::move(point_));
}

void set_vertical(Point& point, Metres vertical) {
  if (point.height) {
    point.set({"elevation", fmt::format("{}", vertical.value)});
  } else {
    point.height = vertical;
  }
}

}  // namespace tilewright
