#include "world/read/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

#include <utility>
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

/// The length of the first line of `text`, with its end.
std::size_t line_length(std::string_view text) {
  const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const auto length = static_cast<std::size_t>(end - text.begin());
  return std::min(text.size(), length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
}

/// libcsv's parser, collecting the cells of one row.
class RowParser {
 public:
  RowParser(char separator, std::vector<std::string>& cells) : cells_(cells) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser_, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser_, 1000);
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  /// Returns whether the line ended the row. A quoted cell may go on in the next line.
  bool add_line(std::string_view line) {
    for (std::size_t at = parse(line); at < line.size();) {
      if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
      // libcsv stops at a quote within a cell, as in `5" gun` or `"Old" mill`. People type those, so the rest
      // of the cell is taken as it stands. Its lax mode would run on into the next rows instead.
      const std::size_t start = line.find_last_not_of(' ', at - 1) + 1;
      const std::string ends{static_cast<char>(csv_get_delim(&parser_)), '\r', '\n'};
      const std::size_t end = std::min(line.find_first_of(ends, at), line.size());
      rest_of_cell_ = line.substr(start, end - start);
      at = end + parse(line.substr(end));
    }
    return has_ended_;
  }

  /// Ends a last row that has no line end. Returns false if a quote is still open.
  bool finish() { return csv_fini(&parser_, take_cell, nullptr, this) == 0; }

 private:
  std::size_t parse(std::string_view text) {
    const auto end_row = [](int /*letter*/, void* self) { static_cast<RowParser*>(self)->has_ended_ = true; };
    return csv_parse(&parser_, text.data(), text.size(), take_cell, end_row, this);
  }

  static void take_cell(void* text, std::size_t size, void* self) {
    RowParser& parser = *static_cast<RowParser*>(self);
    const std::string_view cell(static_cast<const char*>(text), size);
    const std::string_view rest = std::exchange(parser.rest_of_cell_, {});
    parser.cells_.emplace_back(rest.empty() ? without_blanks(cell)
                                            : without_blanks(std::string(cell).append(rest)));
  }

  csv_parser parser_{};
  std::vector<std::string>& cells_;
  std::string_view rest_of_cell_;
  bool has_ended_ = false;
};

}  // namespace

bool CsvReader::next() {
  for (row_.clear(); row_.empty() && !rest_.empty();) {
    read_row();
    while (!row_.empty() && row_.back().empty()) row_.pop_back();
  }
  return !row_.empty();
}

void CsvReader::read_row() {
  row_line_ = line_;
  RowParser parser(separator_, row_);
  while (!rest_.empty()) {
    const std::string_view line = rest_.substr(0, line_length(rest_));
    rest_.remove_prefix(line.size());
    ++line_;
    if (parser.add_line(line)) return;
  }
  if (!parser.finish()) throw FormatError(row_line_, "a quote is never closed, so the file may be cut off");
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
