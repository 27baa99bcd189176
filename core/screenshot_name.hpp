#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilewright {

/// Whole metres, as a screenshot's name gives them.
struct CameraPosition {
  std::int64_t x = 0;
  std::int64_t z = 0;
  friend auto operator<=>(const CameraPosition&, const CameraPosition&) = default;
};

struct ScreenshotName {
  enum class Kind {
    whole,  ///< <prefix>_<x>_<z>.<ext>
    crop,   ///< <prefix>_<x>_<z>_tile.<ext>, the centre that EnfusionMapMaker keeps
    done,   ///< <prefix>_<x>_<z>.done, left in place of a deleted screenshot
  };

  std::string prefix;
  CameraPosition position;
  Kind kind = Kind::whole;
};

/// Nothing for any other name, and for the ._ files that macOS leaves. A huge number saturates.
std::optional<ScreenshotName> parse_screenshot_name(std::string_view file_name);

/// "<prefix>_<x>_<z>".
std::string screenshot_stem(std::string_view prefix, CameraPosition position);

/// Ends the prefix of a trial capture.
constexpr std::string_view trial_suffix = "-trial";

}  // namespace tilewright
