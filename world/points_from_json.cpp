#include "world/points_from_json.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

using Type = LooseValue::Type;

std::optional<double> number_in(const LooseValue& value) {
  if (value.is(Type::number)) return value.number();
  return value.is(Type::text) ? parse_number(trimmed(value.text())) : std::nullopt;
}

double required_number(const LooseValue& value) {
  const std::optional<double> number = number_in(value);
  if (!number)
    throw FormatError(value.line(), "a coordinate must be a finite number, not " +
                                        excerpt(value.is(Type::text) ? value.text() : value.to_json()));
  if (std::abs(*number) > limits::point_coordinate) {
    throw FormatError(value.line(),
                      fmt::format("{} is beyond the limit of {} m", *number, limits::point_coordinate));
  }
  return *number;
}

bool is_coordinate_list(const LooseValue& value) {
  const std::optional<LooseValue> first = value.first_item();
  return first && first->is(Type::number) && (value.size() == 2 || value.size() == 3);
}

bool is_position(const LooseValue& value) { return is_coordinate_list(value) || value.member("x"); }

bool is_record(const LooseValue& value) {
  bool found = is_coordinate_list(value) || value.member("geometry");
  value.for_each_member([&](std::string_view key, const LooseValue& member) {
    found |= role_of(key) == Role::x || (role_of(key) == Role::position && is_position(member));
  });
  return found;
}

class PointFinder {
 public:
  explicit PointFinder(PointRecords& records) : records_(records) {}

  /// Returns whether there was a list of points, even an empty one.
  bool read_lists(std::string_view name, const LooseValue& value) {
    if (is_about_the_map(name)) return false;
    if (value.is(Type::object) && is_record(value) && !has_list_of_records(value)) {
      read_record(name, value);
      return true;
    }
    if (const auto features = value.member("features"); features && features->is(Type::list))
      return read_list({}, *features);
    if (value.is(Type::list)) {
      const LooseValue first = value.first_item().value_or(value);
      if (first.is(Type::list) || holds_records(value)) return read_list(name, value);
      if (first.is(Type::object)) pass_over(name, value, "its items have no position");
      return false;
    }
    bool found = false;
    value.for_each_member([&](std::string_view key, const LooseValue& member) {
      if (is_coordinate_list(member) || member.size() == 0 || is_about_the_map(key)) return;
      if (is_record(member) && !has_list_of_records(member))
        return pass_over(key, member, "it is not in a list");
      found |= read_lists(key, member);
    });
    return found;
  }

  bool read_list(std::string_view name, const LooseValue& list) {
    list.for_each_item([&](const LooseValue& item) {
      const std::optional<LooseValue> first = item.first_item();
      if (first && is_record(*first)) {
        read_list(name, item);
      } else {
        read_record(name, item);
      }
    });
    return true;
  }

  /// A value that stands by itself under a name, such as `var harbour = [120, 340]`.
  bool read_named(std::string_view name, const LooseValue& value) {
    if (!is_record(value)) return false;
    read_record({}, value);
    if (records_.points.back().name.empty()) records_.points.back().name = name;
    return true;
  }

 private:
  void pass_over(std::string_view name, const LooseValue& value, std::string_view reason) {
    records_.passed_over.push_back(
        fmt::format("line {}: passed over {}, since {}", value.line(), excerpt(name), reason));
  }

  static bool is_about_the_map(std::string_view name) {
    constexpr std::array names{"bounds", "maxBounds", "bbox", "center", "centre"};
    return std::ranges::any_of(names, [&](std::string_view each) { return equal_ignoring_case(each, name); });
  }

  /// Such an object is a wrapper, even if it has a position of its own.
  static bool has_list_of_records(const LooseValue& object) {
    bool found = false;
    object.for_each_member(
        [&](std::string_view /*key*/, const LooseValue& member) { found = found || holds_records(member); });
    return found;
  }

  static bool holds_records(const LooseValue& list) {
    bool found = false;
    list.for_each_item(
        [&](const LooseValue& item) { found = found || is_record(item) || holds_records(item); });
    return found;
  }

  void read_record(std::string_view list_name, const LooseValue& value) {
    if (const std::optional<LooseValue> geometry = value.member("geometry"))
      return read_feature(value, *geometry);
    PointRecord record(records_, value.line());
    if (value.is(Type::object)) {
      read_members(value, record, /*with_position=*/true);
    } else {
      read_position(value, record);
    }
    record.finish(list_name);
  }

  static void read_position(const LooseValue& value, PointRecord& record) {
    if (value.is(Type::object)) return read_members(value, record, /*with_position=*/true);
    std::array<double, 3> numbers{};
    const std::size_t count = read_coordinates(value, numbers);
    record.set_coordinate(Role::x, numbers[0]);
    record.set_coordinate(Role::z, numbers[count - 1]);
    if (count == 3) record.set_coordinate(Role::y, numbers[1]);
  }

  static void read_members(const LooseValue& object, PointRecord& record, bool with_position) {
    object.for_each_member([&](std::string_view key, const LooseValue& value) {
      const Role role = role_of(key);
      if (with_position && role <= Role::north && !value.is(Type::null)) {
        record.set_coordinate(role, required_number(value));
      } else if (with_position && role == Role::position && (value.is(Type::list) || value.member("x"))) {
        read_position(value, record);
      } else if (role == Role::height && number_in(value)) {
        record.set_height(required_number(value));
      } else if (record.wants(role) && (role == Role::other || !value.is(Type::null))) {
        record.add(role, field_from(key, value));
      }
    });
  }

  /// GeoJSON puts the height last, whatever the game.
  void read_feature(const LooseValue& feature, const LooseValue& geometry) {
    const std::optional<LooseValue> type = geometry.member("type");
    const std::optional<LooseValue> coordinates = geometry.member("coordinates");
    const auto read_one = [&](const LooseValue& position) {
      PointRecord record(records_, feature.line());
      std::array<double, 3> numbers{};
      if (read_coordinates(position, numbers) == 3) record.set_height(numbers[2]);
      record.set_coordinate(Role::x, numbers[0]);
      record.set_coordinate(Role::north, numbers[1]);
      if (const auto id = feature.member("id")) record.add(Role::other, field_from("id", *id));
      if (const auto properties = feature.member("properties"))
        read_members(*properties, record, /*with_position=*/false);
      record.finish();
    };
    if (type && coordinates && type->text() == "Point") return read_one(*coordinates);
    if (type && coordinates && type->text() == "MultiPoint") return coordinates->for_each_item(read_one);
    throw FormatError(feature.line(), fmt::format("the feature is a {}, and not a Point with coordinates",
                                                  excerpt(type ? type->text() : "")));
  }

  PointRecords& records_;
};

}  // namespace

std::size_t read_coordinates(const LooseValue& list, std::array<double, 3>& numbers) {
  if (!list.is(Type::list) || list.size() < 2 || list.size() > 3) {
    throw FormatError(list.line(),
                      "a position must be a list of two or three numbers, not " + excerpt(list.to_json()));
  }
  std::size_t count = 0;
  list.for_each_item([&](const LooseValue& item) { numbers.at(count++) = required_number(item); });
  return count;
}

Field field_from(std::string_view name, const LooseValue& value) {
  return value.is(Type::text) ? Field::text(std::string(name), value.text())
                              : Field{std::string(name), value.to_json()};
}

void read_points_from_json(const LooseDocument& document, PointRecords& records) {
  PointFinder finder(records);
  bool found = false;
  for (const LooseDocument::Variable& variable : document.variables()) {
    const LooseValue value = document.value_of(variable);
    if (variable.is_referred_to || (is_coordinate_list(value) && !variable.name.empty())) continue;
    const bool must_be_points = variable.name.empty() && value.is(Type::list);
    found |= must_be_points && is_coordinate_list(value) ? finder.read_named({}, value)
             : must_be_points                            ? finder.read_list({}, value)
                                                         : finder.read_lists(variable.name, value);
  }
  if (found) return;

  records.passed_over.clear();

  for (const LooseDocument::Variable& variable : document.variables()) {
    const LooseValue value = document.value_of(variable);
    found |= finder.read_named(variable.name, value);
    value.for_each_member(
        [&](std::string_view key, const LooseValue& member) { found |= finder.read_named(key, member); });
  }
  if (!found) throw FormatError("it holds no list of points");
}

}  // namespace tilewright
