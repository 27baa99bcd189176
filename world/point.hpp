#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/units.hpp"
#include "world/geometry.hpp"

namespace tilewright {

/// A named value that passes from a user's file to ours.
struct Field {
  std::string name;
  std::string value;  ///< The text itself, or for any other type its JSON.
  bool is_text = false;

  static Field text(std::string name, std::string_view value) {
    return {std::move(name), std::string(value), true};
  }
  static Field flag(std::string name, bool value) { return {std::move(name), value ? "true" : "false"}; }
  /// A numeric field, rounded to thousandths.
  static Field number(std::string name, double value);
  template <typename Unit>
  static Field number(std::string name, Quantity<Unit> value) {
    return number(std::move(name), value.value);
  }
  static Field number(std::string name, Bearing value);
};

/// Rounds a computed value to the millimetre. Values that were read keep all their digits.
double rounded(double value);
inline WorldPoint rounded(WorldPoint point) { return {{rounded(point.x.value)}, {rounded(point.z.value)}}; }

struct Point {
  WorldPoint position;
  std::optional<Metres> height;
  std::string kind;
  std::string name;
  std::vector<Field> fields;
  std::uint32_t file = 0;  ///< The index of the file that the point was read from.
  std::uint32_t line = 0;

  /// The field of this name in any letter case, or null if there is none.
  [[nodiscard]] const Field* field(std::string_view field_name) const;
  /// Replaces a field of the same name.
  void set(Field replacement);
  /// The text of the kind, the name, the height or any field. Empty if there is none.
  [[nodiscard]] std::string property(std::string_view property_name) const;
};

}  // namespace tilewright
