#include "world/point_record.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

constexpr std::size_t most_fields = 1000;

/// Other tools' words for the kind. They are kept as fields too.
bool is_type_field(std::string_view name) {
  return equal_ignoring_case(name, "mapLocationType") || equal_ignoring_case(name, "type") ||
         equal_ignoring_case(name, "category");
}

/// SUPPLY_CACHE becomes supply-cache.
std::string as_kind(std::string_view type) {
  std::string kind = lower_case(type);
  std::ranges::replace(kind, '_', '-');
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
                                   {"base", "base"}}) {
    if (name.find(word) != std::string::npos) return kind;
  }
  return {};
}

}  // namespace

Role role_of(std::string_view key) {
  using enum Role;
  constexpr std::array<std::pair<std::string_view, Role>, 20> roles{{{"x", x},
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
                                                                     {"label", name}}};
  if (key.ends_with(')') || key.ends_with(']')) key = trimmed(key.substr(0, key.find_first_of("([")));
  for (const auto& [word, role] : roles) {
    if (equal_ignoring_case(word, key)) return role;
  }
  return other;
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

void PointRecord::add(Role role, Field field) {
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
  const auto& [x, y, z, north] = coordinates_;
  if (!x || !(y || z || north))
    fail("the record has no position: it needs x and z, or a list of two or three numbers");
  point_.position = {*x, north.value_or(z.value_or(y.value_or(Metres{})))};
  if (north && !point_.height) point_.height = y ? y : z;
  if (!north && y && z) records_.middle_coordinates.emplace_back(records_.points.size(), *y);

  if (point_.kind.empty()) point_.kind = type_.empty() ? kind_for_list(list_name) : type_;
  records_.points.push_back(std::move(point_));
}

}  // namespace tilewright
