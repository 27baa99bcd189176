#include "world/read/csv.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

bool could_be_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \n'");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

/// Web pages and spreadsheets pad with no-break spaces too.
std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view no_break = "\xC2\xA0";
  text = trimmed(text);
  while (text.starts_with(no_break)) text = trimmed(text.substr(no_break.size()));
  while (text.ends_with(no_break)) text = trimmed(text.substr(0, text.size() - no_break.size()));
  return text;
}

}  // namespace

bool CsvReader::next() {
  for (row_.clear(); row_.empty() && !rest_.empty(); ++line_) {
    row_line_ = line_;
    row_.push_back(cell());
    while (rest_.starts_with(separator_)) {
      rest_.remove_prefix(1);
      row_.push_back(cell());
    }
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    while (!row_.empty() && row_.back().empty()) row_.pop_back();
  }
  return !row_.empty();
}

std::string CsvReader::cell() {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  const std::string quoted = rest_.starts_with('"') ? quoted_part() : "";
  std::size_t end = 0;
  while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n' && rest_[end] != '\r') ++end;
  const std::string_view plain = rest_.substr(0, end);
  rest_.remove_prefix(end);
  return std::string(quoted.empty() ? without_blanks(plain) : without_blanks(quoted + std::string(plain)));
}

std::string CsvReader::quoted_part() {
  std::string text;
  for (; rest_.starts_with('"'); text += '"') {
    const std::size_t end = rest_.find('"', 1);
    if (end == std::string_view::npos)
      throw FormatError(row_line_, "a quote is never closed, so the file may be cut off");
    text += rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
  }
  text.pop_back();
  line_ += static_cast<std::size_t>(std::ranges::count(text, '\n'));
  return text;
}

std::string csv_text_cell(std::string_view text) {
  std::string cell = could_be_formula(text) ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  // Semicolons and tabs too, since some spreadsheets split at those and would find a formula behind one.
  return cell.find_first_of(",;\t\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && could_be_formula(cell) ? cell.substr(1) : cell;
}

}  // namespace tilewright
