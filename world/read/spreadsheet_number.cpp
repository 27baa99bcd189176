#include "world/read/spreadsheet_number.hpp"

#include <algorithm>
#include <string>

#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// A cell as plain ASCII, with every kind of space or apostrophe between thousands as one space.
std::string normalised(std::string_view cell) {
  std::string text(cell.starts_with('+') || cell.starts_with('\'') ? cell.substr(1) : cell);
  if (std::ranges::all_of(text, [](char letter) { return letter > '\''; })) return text;
  for (const auto& [odd, plain] : {std::pair<std::string_view, char>{"\xE2\x88\x92", '-'},
                                   {"\xC2\xA0", ' '},
                                   {"\xE2\x80\xAF", ' '},
                                   {"\xE2\x80\x89", ' '},
                                   {"\xE2\x80\x99", ' '},
                                   {"'", ' '}}) {
    for (std::size_t at = text.find(odd); at != std::string::npos; at = text.find(odd, at))
      text.replace(at, odd.size(), 1, plain);
  }
  return text;
}

std::optional<double> parse_with(std::string text, DecimalMark mark) {
  const char grouping = mark == DecimalMark::point ? ',' : '.';
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t whole_end = std::min(text.find(static_cast<char>(mark)), text.size());
  if (whole_end < text.size()) text[whole_end] = '.';
  const auto is_gap = [&](std::size_t at) { return text[at] == grouping || text[at] == ' '; };
  std::size_t end = whole_end;
  for (; end > sign + 4 && is_gap(end - 4); end -= 4) text.erase(end - 4, 1);
  const bool grouped = end != whole_end;
  if (grouped && (end - sign > 3 || text[sign] == '0')) return std::nullopt;
  // With a decimal comma, a point that is left among the whole digits must not pass as the decimal mark.
  if (mark == DecimalMark::comma && text.find('.') < whole_end - (whole_end - end) / 4) return std::nullopt;
  return parse_number(text);
}

constexpr std::size_t longest_number = 64;

}  // namespace

std::optional<DecimalMark> decimal_mark_in(std::string_view cell) {
  if (cell.size() > longest_number || cell.find_first_of(".,") == std::string_view::npos) return std::nullopt;
  const bool by_point = parse_with(normalised(cell), DecimalMark::point).has_value();
  const bool by_comma = parse_with(normalised(cell), DecimalMark::comma).has_value();
  if (by_point == by_comma) return std::nullopt;
  return by_point ? DecimalMark::point : DecimalMark::comma;
}

std::optional<double> parse_spreadsheet_number(std::string_view cell,
                                               std::optional<DecimalMark> default_mark) {
  if (cell.size() > longest_number) return std::nullopt;
  const std::string text = normalised(cell);
  if (default_mark) {
    if (const std::optional<double> number = parse_with(text, *default_mark)) return number;
  }
  const std::optional<double> by_point = parse_with(text, DecimalMark::point);
  const std::optional<double> by_comma = parse_with(text, DecimalMark::comma);
  if (by_point && by_comma && by_point != by_comma) return std::nullopt;
  return by_point ? by_point : by_comma;
}

}  // namespace tilewright
