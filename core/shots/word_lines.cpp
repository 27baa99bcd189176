#include "core/shots/word_lines.hpp"

#include <fmt/core.h>
#include <cmath>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace tilewright {

std::string_view WordLine::word(std::size_t i) const {
  if (i >= words.size()) fail(fmt::format("{} needs more values", excerpt(words.front())));
  return words[i];
}

double WordLine::number(std::size_t i, double least, double most) const {
  const std::optional<double> value = parse_number(word(i));
  if (!value || *value < least || *value > most)
    fail(fmt::format("{} is not a number from {} to {}", excerpt(word(i)), least, most));
  return *value;
}

int WordLine::integer(std::size_t i, int least, int most) const {
  const double value = number(i, least, most);
  if (value != std::floor(value)) fail(fmt::format("{} is not a whole number", excerpt(word(i))));
  return static_cast<int>(value);
}

void WordLine::fail(const std::string& what) const { throw FormatError(line, what); }

std::vector<WordLine> word_lines(std::string_view text) {
  constexpr std::string_view blanks = " \t\r";
  std::vector<WordLine> lines;
  std::size_t number = 0;
  for (std::string_view rest : split(text, '\n')) {
    WordLine line{++number};
    for (std::size_t start = 0; (start = rest.find_first_not_of(blanks)) != std::string_view::npos;) {
      rest.remove_prefix(start);
      line.words.push_back(rest.substr(0, rest.find_first_of(blanks)));
      rest.remove_prefix(line.words.back().size());
    }
    if (!line.words.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

void refuse_newer_version(const std::filesystem::path& path, const WordLine& header, int known_version) {
  refuse_newer(path, header.number(1, 1, 1e18), known_version);
}

}  // namespace tilewright
