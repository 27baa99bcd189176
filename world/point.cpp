#include "world/point.hpp"

#include <fmt/core.h>

#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {

double rounded(double value) { return rounded_to(value, 3); }

Field Field::number(std::string name, double value) {
  return {std::move(name), fmt::format("{}", rounded(value))};
}

Field Field::number(std::string name, Bearing value) {
  return number(std::move(name), Bearing{rounded(value.degrees)}.normalised().degrees);
}

const Field* Point::field(std::string_view field_name) const {
  const auto found = std::ranges::find_if(
      fields, [&](const Field& each) { return equal_ignoring_case(each.name, field_name); });
  return found == fields.end() ? nullptr : &*found;
}

void Point::set(Field replacement) {
  std::erase_if(fields, [&](const Field& each) { return equal_ignoring_case(each.name, replacement.name); });
  fields.push_back(std::move(replacement));
}

std::string Point::property(std::string_view property_name) const {
  if (equal_ignoring_case(property_name, "kind")) return kind;
  if (equal_ignoring_case(property_name, "name")) return name;
  if (equal_ignoring_case(property_name, "height") && height) return fmt::format("{}", height->value);
  const Field* found = field(property_name);
  return found != nullptr ? found->value : "";
}

}  // namespace tilewright
