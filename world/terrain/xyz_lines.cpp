#include "world/terrain/xyz_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "world/read/csv.hpp"
#include "world/read/spreadsheet_number.hpp"
#include "world/terrain/no_data.hpp"

namespace tilewright {
namespace {

using XyzRow = std::vector<std::string>;

/// The file's separator, taken from the last line that starts with a number, since titles and headers may
/// have any punctuation.
char xyz_separator(std::string_view text) {
  std::string_view line;
  while (!text.empty() && line.find_first_of("0123456789") > 2) {
    const std::size_t start = text.find_last_of("\r\n") + 1;
    line = trimmed(text.substr(start));
    text = text.substr(0, std::max<std::size_t>(start, 1) - 1);
  }
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (const std::size_t plain = line.find_first_of(";\t|"); plain != std::string_view::npos)
    return line[plain];
  return has(", ") || has("\",") || has(",\"") || !has(" ") ? ',' : ' ';
}

bool is_xyz_comment(const XyzRow& row) {
  return row.front().starts_with('#') || row.front().starts_with("//");
}

/// Whether a line is meant as a point. A line with one slip in it must be reported, and not taken for a
/// title.
bool is_xyz_point(const XyzRow& row) {
  const auto is_number = [](const std::string& cell) {
    return parse_spreadsheet_number(cell, DecimalMark::point).has_value();
  };
  return !is_xyz_comment(row) && std::ranges::count_if(row, is_number) >= 2;
}

/// The file's decimal mark, or nullopt if it has commas and no number shows what they mean.
std::optional<DecimalMark> xyz_decimal_mark(std::string_view text, char separator) {
  bool has_commas = false;
  for (CsvReader rows(text, separator); rows.next();) {
    if (!is_xyz_point(rows.row())) continue;
    for (const std::string& cell : rows.row()) {
      if (const std::optional<DecimalMark> mark = decimal_mark_in(cell)) return mark;
      has_commas = has_commas || cell.find(',') != std::string::npos;
    }
  }
  return has_commas ? std::nullopt : std::optional(DecimalMark::point);
}

struct XyzColumns {
  std::size_t east = 0;
  std::size_t north = 1;
  std::size_t height = 2;
};

std::optional<XyzColumns> xyz_columns_named_in(const XyzRow& header) {
  std::vector<std::string> names;
  for (const std::string& cell : header) {
    // Between spaces, a comment's mark or a unit is a cell of its own.
    if (cell == "#" || cell == "//" || cell.starts_with('(') || cell.starts_with('[')) continue;
    const std::string name = lower_case(cell.substr(std::min(cell.find_first_not_of("#/ "), cell.size())));
    names.push_back(name.substr(0, name.find_first_of(" _([")));
  }
  const auto column_of = [&](std::initializer_list<std::string_view> wanted) {
    for (const std::string_view name : wanted) {
      const auto found = std::ranges::find(names, name);
      if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    }
    return names.size();
  };
  // Beside x and y, z is the height. Beside x and a height, it is the northing, as in the games.
  const XyzColumns columns{column_of({"x", "east", "easting"}), column_of({"north", "northing", "y", "z"}),
                           column_of({"height", "elevation", "elev", "altitude", "alt", "h", "z"})};
  if (std::max({columns.east, columns.north, columns.height}) == names.size() ||
      columns.north == columns.height)
    return std::nullopt;
  return columns;
}

class XyzReader {
 public:
  XyzReader(std::string_view text, char separator)
      : rows_(text, separator), separator_(separator), mark_(xyz_decimal_mark(text, separator)) {}

  std::vector<XyzLine> read() {
    std::vector<XyzLine> lines;
    while (rows_.next()) {
      if (lines.empty() && !is_xyz_point(rows_.row())) {
        columns_ = xyz_columns_named_in(rows_.row()).value_or(columns_);
      } else if (!is_xyz_comment(rows_.row())) {
        lines.push_back({{coordinate(columns_.east), coordinate(columns_.north)},
                         height(),
                         static_cast<std::uint32_t>(rows_.line())});
      }
    }
    return lines;
  }

 private:
  [[noreturn]] void fail(const std::string& what) const { throw FormatError(rows_.line(), what); }

  [[nodiscard]] double number(std::size_t column) const {
    if (column >= rows_.row().size()) fail("expected three numbers: east, north and height");
    const std::string& cell = rows_.row()[column];
    std::optional<double> value = mark_ == DecimalMark::point ? parse_number(cell) : std::nullopt;
    if (!value) value = parse_spreadsheet_number(cell, mark_);
    if (!value && parse_spreadsheet_number(cell, DecimalMark::point))
      fail(excerpt(cell) + " may have decimals or thousands; write numbers with a decimal point only");
    if (!value) fail("expected a number, not " + excerpt(cell));
    return *value;
  }

  [[nodiscard]] Metres coordinate(std::size_t column) const {
    const double value = number(column);
    if (std::abs(value) > limits::point_coordinate)
      fail(fmt::format("{} is beyond the limit of {} m", value, limits::point_coordinate));
    return {value};
  }

  [[nodiscard]] float height() const {
    const XyzRow& row = rows_.row();
    const bool is_missing =
        columns_.height >= row.size() ? separator_ != ' ' : is_word_for_no_data(row[columns_.height]);
    return is_missing ? no_height : sample_of(number(columns_.height), std::nullopt);
  }

  CsvReader rows_;
  char separator_;
  std::optional<DecimalMark> mark_;
  XyzColumns columns_;
};

}  // namespace

std::vector<XyzLine> read_xyz_lines(std::string_view text) {
  return XyzReader(text, xyz_separator(text)).read();
}

}  // namespace tilewright
