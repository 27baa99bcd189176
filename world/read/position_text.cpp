#include "world/read/position_text.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// The longest text of a position: three numbers of 64 letters, and room between them.
constexpr std::size_t longest_position = 250;
constexpr std::string_view text_blanks = " \t\r\n";

bool strip_brackets(std::string_view& text) {
  text = trimmed(text);
  const std::size_t kind =
      text.empty() ? std::string_view::npos : std::string_view("[(<{").find(text.front());
  if (kind == std::string_view::npos || text.back() != "])>}"[kind]) return false;
  text = trimmed(text.substr(1, text.size() - 2));
  return true;
}

std::vector<std::string_view> words_between_blanks(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trimmed(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(text_blanks)));
    text.remove_prefix(words.back().size());
  }
  return words;
}

/// A comma separates unless something else does. Then it is a decimal mark.
std::vector<std::string_view> parts_of_position(std::string_view text, bool is_list,
                                                std::optional<DecimalMark> mark) {
  if (text.find(';') != std::string_view::npos) return split(text, ';');
  std::vector<std::string_view> words = words_between_blanks(text);
  const auto has_outer_comma = [](std::string_view word) {
    return word.starts_with(',') || word.ends_with(',');
  };
  if (words.size() > 1 && std::ranges::none_of(words, has_outer_comma)) return words;
  if (words.size() > 1 && mark == DecimalMark::comma) {
    for (std::string_view& word : words) word.remove_suffix(word.ends_with(',') ? 1 : 0);
    return words;
  }
  // "100,5, 200" may be two numbers or three, unless it is written as a program's list.
  std::vector<std::string_view> parts = split(text, ',');
  const auto is_spaced = [](std::string_view part) { return part.starts_with(' '); };
  if (parts.size() == 3 && is_spaced(parts[1]) != is_spaced(parts[2]) && !is_list && !mark) return {};
  return parts;
}

/// The letters after the type say what a third and a fourth number are: z is the height, and m a measure.
std::optional<Vertex> parse_wkt_vertex(std::string_view text, std::string_view dimensions) {
  strip_brackets(text);
  if (text.size() > longest_position) return std::nullopt;
  std::vector<Metres> numbers;
  for (const std::string_view word : words_between_blanks(text)) {
    const std::optional<double> number = parse_number(word.substr(word.starts_with('+') ? 1 : 0));
    if (!number) return std::nullopt;
    numbers.push_back({*number});
  }
  const bool fits = dimensions.empty() ? numbers.size() >= 2 && numbers.size() <= 4
                                       : numbers.size() == 2 + dimensions.size();
  if (!fits) return std::nullopt;
  const bool has_height = numbers.size() > 2 && dimensions != "M";
  return Vertex{{numbers[0], numbers[1]}, has_height ? std::optional(numbers[2]) : std::nullopt};
}

/// A geometry's type without blanks and in capitals: "Point Z" becomes "POINTZ".
std::string wkt_tag(std::string_view words) {
  std::string tag;
  for (const char letter : words) {
    if (letter != ' ') tag += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return tag;
}

}  // namespace

std::optional<std::vector<double>> parse_position(std::string_view text, std::optional<DecimalMark> mark) {
  if (text.size() > longest_position) return std::nullopt;
  const bool is_list = strip_brackets(text);
  std::vector<double> numbers;
  for (std::string_view part : parts_of_position(text, is_list, mark)) {
    part = trimmed(part);
    // "045 008" is a grid reference.
    if (part.size() > 1 && part[0] == '0' && part.find_first_of(".,") == std::string_view::npos)
      return std::nullopt;
    const bool is_plain = part.find(',') == std::string_view::npos;
    const std::optional<double> number = parse_spreadsheet_number(part, is_plain ? DecimalMark::point : mark);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() < 2 || numbers.size() > 3) return std::nullopt;
  return numbers;
}

std::optional<Wkt> parse_wkt(std::string_view text) {
  // PostGIS puts the number of the coordinate system first.
  if (equal_ignoring_case(text.substr(0, 5), "SRID=")) text.remove_prefix(text.find(';') + 1);
  const std::string_view head = text.substr(0, text.find('('));
  const std::string tag = wkt_tag(trimmed(head));
  constexpr std::array<std::string_view, 7> types{
      "POINT",   "MULTIPOINT",   "LINESTRING",        "MULTILINESTRING",
      "POLYGON", "MULTIPOLYGON", "GEOMETRYCOLLECTION"};
  const auto* type =
      std::ranges::find_if(types, [&](std::string_view each) { return tag.starts_with(each); });
  if (type == types.end()) return std::nullopt;

  Wkt wkt{std::string(*type)};
  if (tag.ends_with("EMPTY")) return Wkt{wkt.type + " EMPTY"};
  const std::string_view dimensions = std::string_view(tag).substr(type->size());
  std::string_view body = text.substr(head.size());
  if (!(dimensions.empty() || dimensions == "Z" || dimensions == "M" || dimensions == "ZM") ||
      !strip_brackets(body))
    return std::nullopt;
  if (!type->ends_with("POINT")) return wkt;

  for (const std::string_view part : split(body, ',')) {
    const std::optional<Vertex> vertex = parse_wkt_vertex(part, dimensions);
    if (!vertex || (*type == "POINT" && !wkt.points.empty())) return std::nullopt;
    wkt.points.push_back(*vertex);
  }
  return wkt;
}

}  // namespace tilewright
