#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilewright {

/// Reads rows of cells, quoted as in RFC 4180, with any kind of line end. Cells lose their outer blanks.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that is not empty. Throws FormatError for a quote that is never closed.
  bool next();

  /// The current row, without the empty cells at its end.
  [[nodiscard]] const std::vector<std::string>& row() const { return row_; }
  [[nodiscard]] std::size_t line() const { return row_line_; }

 private:
  void read_row();

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
  std::size_t row_line_ = 0;
  std::vector<std::string> row_;
};

/// A text as a cell that a spreadsheet cannot take for a formula.
std::string csv_text_cell(std::string_view text);
/// Undoes the guard that csv_text_cell adds.
std::string_view without_formula_guard(std::string_view cell);

}  // namespace tilewright
