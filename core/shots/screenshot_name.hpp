#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilewright {

/// The two numbers in a picture's name: metres, or a column and a row.
struct NamedPosition {
  double x = 0;
  double z = 0;

  friend auto operator<=>(const NamedPosition&, const NamedPosition&) = default;
};

/// A position in whole metres, which is all that a capture plan and the editor's script can express.
struct CameraPosition {
  std::int64_t x = 0;
  std::int64_t z = 0;
  operator NamedPosition() const { return {static_cast<double>(x), static_cast<double>(z)}; }
  friend auto operator<=>(const CameraPosition&, const CameraPosition&) = default;
};

struct ScreenshotName {
  enum class Kind {
    whole,      ///< <prefix>_<x>_<z>.<ext>
    crop,       ///< <prefix>_<x>_<z>_tile.<ext>, the centre that EnfusionMapMaker keeps
    tombstone,  ///< <prefix>_<x>_<z>.done, the tombstone that stands for a deleted screenshot
  };

  std::string prefix;
  NamedPosition position;
  Kind kind = Kind::whole;
};

/// Parses a number in a file's name: a sign, digits, and perhaps decimals after a point or a comma. It is
/// rounded to six decimals, and a huge one saturates.
std::optional<double> parse_name_number(std::string_view text);

/// Returns nullopt for a name that is none of the kinds above, and for the ._ files that macOS leaves.
std::optional<ScreenshotName> parse_screenshot_name(std::string_view file_name);

/// Returns "<prefix>_<x>_<z>".
std::string screenshot_stem(std::string_view prefix, NamedPosition position);

/// A trial capture's prefix ends with this.
constexpr std::string_view trial_suffix = "-trial";

}  // namespace tilewright
