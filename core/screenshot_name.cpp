#include "core/screenshot_name.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/picture_type.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

/// Takes the part after the last `separator` off `text`.
std::optional<std::string_view> take_last(std::string_view& text, char separator) {
  const std::size_t at = text.rfind(separator);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view last = text.substr(at + 1);
  text = text.substr(0, at);
  return last;
}

std::optional<std::int64_t> take_coordinate(std::string_view& stem) {
  constexpr std::int64_t huge = 1'000'000'000'000'000;
  std::string_view digits = take_last(stem, '_').value_or("");
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const std::int64_t size = std::min(parse_integer(digits).value_or(huge), huge);
  return negative ? -size : size;
}

}  // namespace

std::optional<ScreenshotName> parse_screenshot_name(std::string_view file_name) {
  if (file_name.starts_with("._")) return std::nullopt;
  std::string_view stem = file_name;
  const std::string extension = lower_case(take_last(stem, '.').value_or(""));

  auto kind = ScreenshotName::Kind::whole;
  if (extension == "done") {
    kind = ScreenshotName::Kind::done;
  } else if (!is_picture_extension(extension)) {
    return std::nullopt;
  } else if (lower_case(stem).ends_with("_tile")) {
    kind = ScreenshotName::Kind::crop;
    take_last(stem, '_');
  }

  const std::optional<std::int64_t> z = take_coordinate(stem);
  const std::optional<std::int64_t> x = take_coordinate(stem);
  if (!x || !z) return std::nullopt;
  return ScreenshotName{std::string(stem), {*x, *z}, kind};
}

std::string screenshot_stem(std::string_view prefix, CameraPosition position) {
  return fmt::format("{}_{}_{}", prefix, position.x, position.z);
}

}  // namespace tilewright
