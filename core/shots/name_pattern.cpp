#include "core/shots/name_pattern.hpp"

#include <fmt/core.h>

#include <regex>

#include "core/error.hpp"
#include "core/image/formats/picture_type.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Each star multiplies the time that a name can take to fail.
constexpr int most_stars = 4;
constexpr std::size_t most_pattern_letters = 200;

std::string normalised(std::string_view pattern) {
  std::string text = lower_case(pattern);
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("./")) text.erase(0, 2);
  const std::size_t dot = text.rfind('.');
  if (dot != std::string::npos && (is_picture_extension(text.substr(dot + 1)) || text.ends_with(".*")))
    text.erase(dot);
  return text;
}

}  // namespace

struct NamePattern::Compiled {
  std::regex expression;
  bool is_x_first = true;
};

NamePattern::NamePattern(std::string_view pattern)
    : text_(normalised(pattern)), counts_cells_(text_.find("{col}") != std::string::npos) {
  const std::string x = counts_cells_ ? "{col}" : "{x}";
  const std::string z = counts_cells_ ? "{row}" : "{z}";
  const auto times = [this](char letter) { return std::ranges::count(text_, letter); };
  if (text_.find(x) == std::string::npos || text_.find(z) == std::string::npos || times('{') != 2)
    throw FormatError("a pattern with {col} and {row} once each, or {x} and {z}, such as 'tile_{col}_{row}'");
  if (text_.find("}{") != std::string::npos)
    throw FormatError("a pattern with some text between its two numbers");
  if (times('*') > most_stars || text_.size() > most_pattern_letters)
    throw FormatError(
        fmt::format("a pattern of up to {} letters and {} stars", most_pattern_letters, most_stars));

  std::string expression;
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '{') {
      expression += counts_cells_ ? R"(([-+]?\d+))" : R"(([-+]?\d+(?:[.,]\d+)?))";
      i = text_.find('}', i);
    } else if (text_[i] == '*') {
      expression += "[^/]*?";  // A lazy match, so that a number after the star keeps all its digits.
    } else {
      if (std::string_view("^$.+?()[]}|").find(text_[i]) != std::string_view::npos) expression += '\\';
      expression += text_[i];
    }
  }
  compiled_ = std::make_shared<Compiled>(Compiled{std::regex(expression), text_.find(x) < text_.find(z)});
}

std::optional<NamedPosition> NamePattern::match(const std::string& stem) const {
  const std::string lower = lower_case(stem);
  std::smatch found;
  if (!std::regex_match(lower, found, compiled_->expression)) return std::nullopt;
  const double first = parse_name_number(found.str(1)).value();
  const double second = parse_name_number(found.str(2)).value();
  return compiled_->is_x_first ? NamedPosition{first, second} : NamedPosition{second, first};
}

}  // namespace tilewright
