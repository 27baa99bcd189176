#include "core/shots/screenshot_name.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/image/formats/picture_type.hpp"
#include "core/statistics.hpp"
#include "core/text/text.hpp"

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

std::optional<double> take_coordinate(std::string_view& stem) {
  return parse_name_number(take_last(stem, '_').value_or(""));
}

/// Without an exponent or trailing zeros.
std::string name_number(double number) {
  std::string text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace

std::optional<double> parse_name_number(std::string_view text) {
  constexpr double huge = 1e15;
  constexpr double largest_with_decimals = 1e9;
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  std::string digits(text);
  std::ranges::replace(digits, ',', '.');
  if (digits.empty() || digits.find_first_not_of("0123456789.") != std::string::npos ||
      digits.front() == '.' || digits.back() == '.' || std::ranges::count(digits, '.') > 1) {
    return std::nullopt;
  }
  const double size = std::min(parse_number(digits).value_or(huge), huge);
  return rounded_to(is_negative ? -size : size, size < largest_with_decimals ? 6 : 0);
}

std::optional<ScreenshotName> parse_screenshot_name(std::string_view file_name) {
  if (file_name.starts_with("._")) return std::nullopt;
  std::string_view stem = file_name;
  const std::string extension = lower_case(take_last(stem, '.').value_or(""));

  auto kind = ScreenshotName::Kind::whole;
  if (extension == "done") {
    kind = ScreenshotName::Kind::tombstone;
  } else if (!is_picture_extension(extension)) {
    return std::nullopt;
  } else if (lower_case(stem).ends_with("_tile")) {
    kind = ScreenshotName::Kind::crop;
    take_last(stem, '_');
  }

  const std::optional<double> z = take_coordinate(stem);
  const std::optional<double> x = take_coordinate(stem);
  if (!x || !z) return std::nullopt;
  return ScreenshotName{std::string(stem), {*x, *z}, kind};
}

std::string screenshot_stem(std::string_view prefix, NamedPosition position) {
  return fmt::format("{}_{}_{}", prefix, name_number(position.x), name_number(position.z));
}

}  // namespace tilewright
