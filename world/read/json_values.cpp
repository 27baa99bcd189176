#include "world/read/json_values.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {

std::optional<double> number_in(const LooseValue& value) {
  if (value.is(LooseValue::Type::number)) return value.number();
  return parse_number(trimmed(value.text()));
}

double coordinate_in(const LooseValue& value) {
  const std::optional<double> number = number_in(value);
  if (!number) {
    throw FormatError(value.line(),
                      "a coordinate must be a finite number, not " +
                          excerpt(value.is(LooseValue::Type::text) ? value.text() : value.to_json()));
  }
  if (std::abs(*number) > limits::point_coordinate) {
    throw FormatError(value.line(),
                      fmt::format("{} is beyond the limit of {} m", *number, limits::point_coordinate));
  }
  return *number;
}

std::size_t read_coordinates(const LooseValue& list, std::array<double, 3>& numbers) {
  if (!list.is(LooseValue::Type::list) || list.size() < 2 || list.size() > 3) {
    throw FormatError(list.line(),
                      "a position must be a list of two or three numbers, not " + excerpt(list.to_json()));
  }
  std::size_t count = 0;
  list.for_each_item([&](const LooseValue& item) { numbers.at(count++) = coordinate_in(item); });
  return count;
}

Field field_from(std::string_view name, const LooseValue& value) {
  return value.is(LooseValue::Type::text) ? Field::text(std::string(name), value.text())
                                          : Field{std::string(name), value.to_json()};
}

}  // namespace tilewright
