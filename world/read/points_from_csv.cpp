#include "world/read/points_from_csv.hpp"

#include <fmt/core.h>

#include <set>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "world/read/csv.hpp"
#include "world/read/position_text.hpp"

namespace tilewright {
namespace {

using Row = std::vector<std::string>;

constexpr int most_rows_above_header = 100;
constexpr std::size_t most_columns = 1000;

struct Table {
  char separator;
  Row header;
  std::vector<Role> roles;
  CsvReader body;
  Row field_names;  ///< The header, with a name of its own for each column.
  bool has_position_in_cell = false;
};

Table table_with(char separator, const Row& header, const CsvReader& body) {
  Table table{separator, header, {}, body};
  std::set<std::string> taken;
  for (const std::string& name : header) {
    table.roles.push_back(role_of(name));
    const bool is_own = !name.empty() && taken.insert(lower_case(name)).second;
    table.field_names.push_back(
        is_own ? std::string(without_formula_guard(name))
               : fmt::format("{} {}", name.empty() ? "column" : name, table.roles.size()));
  }
  const auto has = [&](Role role) { return std::ranges::find(table.roles, role) != table.roles.end(); };
  table.has_position_in_cell = !has(Role::x) || !(has(Role::y) || has(Role::z) || has(Role::north));
  // Beside a position in one cell, a column such as North is no coordinate.
  if (table.has_position_in_cell)
    std::ranges::replace_if(
        table.roles, [](Role role) { return role <= Role::north; }, Role::other);
  return table;
}

bool has_coordinate_columns(const Table& table) { return !table.has_position_in_cell; }

bool is_position_column(Role role) { return role == Role::position || role == Role::position_text; }

bool holds_position_cell(const Table& table, const Row& row) {
  for (std::size_t i = 0; i < std::min(row.size(), table.roles.size()); ++i) {
    if (is_position_column(table.roles[i]) && could_be_position(row[i])) return true;
  }
  return false;
}

bool has_position_column(const Table& table) {
  return table.header.size() > 1 && std::ranges::any_of(table.roles, is_position_column);
}

/// Whether a table has positions in single cells. A header such as Location may as well be a title, so a row
/// below must confirm it.
bool has_position_cells(const Table& table) {
  if (std::ranges::none_of(table.roles, is_position_column)) return false;
  CsvReader reader = table.body;
  for (int rows = 0; rows < most_rows_above_header && reader.next(); ++rows) {
    if (reader.row().size() <= table.header.size() && holds_position_cell(table, reader.row())) return true;
  }
  return false;
}

bool is_bare_position(const Row& row) {
  return (row.size() == 2 || row.size() == 3) && std::ranges::all_of(row, [](const std::string& cell) {
           return parse_spreadsheet_number(cell, DecimalMark::point).has_value();
         });
}

/// The comma comes last, because it may also be the decimal mark.
constexpr std::array separators{'\t', ';', '|', ','};

std::optional<Table> table_under_header(std::string_view text, char separator, bool (*fits)(const Table&)) {
  CsvReader reader(text, separator);
  try {
    for (int rows = 0; rows < most_rows_above_header && reader.next(); ++rows) {
      if (reader.row().size() > most_columns) continue;
      if (Table table = table_with(separator, reader.row(), reader); fits(table)) return table;
    }
  } catch (const FormatError&) {
    return std::nullopt;  // Under the wrong separator, quotes need not pair up.
  }
  return std::nullopt;
}

std::optional<Table> table_without_header(std::string_view text, char separator) {
  CsvReader first(text, separator);
  if (!first.next()) return std::nullopt;
  const Row& row = first.row();
  const CsvReader all(text, separator);
  if (row.size() == 1 && parse_wkt(row.front())) return table_with(separator, {"WKT"}, all);
  if (!is_bare_position(row)) return std::nullopt;
  return table_with(separator, row.size() == 2 ? Row{"x", "z"} : Row{"x", "y", "z"}, all);
}

Table find_table(std::string_view text) {
  for (const auto fits : {has_coordinate_columns, has_position_cells, has_position_column}) {
    for (const char separator : separators) {
      if (std::optional<Table> table = table_under_header(text, separator, fits)) return *std::move(table);
    }
  }
  for (const char separator : separators) {
    if (std::optional<Table> table = table_without_header(text, separator)) return *std::move(table);
  }
  throw FormatError("it is not JSON or XML, and not a table with columns named x and z, position or WKT");
}

/// Whether a cell is evidence of the decimal mark. Coordinates and heights are. Where the position is in one
/// cell, any number must serve.
bool shows_decimal_mark(const Table& table, Role role, const std::string& cell) {
  if (role <= Role::north || role == Role::height) return true;
  return table.has_position_in_cell && role == Role::other &&
         parse_spreadsheet_number(cell, DecimalMark::point);
}

/// The first number that can be read only one way shows how the file writes them.
std::optional<DecimalMark> find_decimal_mark(const Table& table) {
  bool has_comma = false;
  bool has_point = false;
  for (CsvReader reader = table.body; reader.next();) {
    for (std::size_t i = 0; i < std::min(reader.row().size(), table.roles.size()); ++i) {
      if (!shows_decimal_mark(table, table.roles[i], reader.row()[i])) continue;
      if (const auto mark = decimal_mark_in(reader.row()[i])) return mark;
      has_comma |= reader.row()[i].find(',') != std::string::npos;
      has_point |= reader.row()[i].find('.') != std::string::npos;
    }
  }
  // Spreadsheets separate by semicolons where the comma is the decimal mark, and there 4.500 may be
  // thousands.
  if (table.separator == ';' && has_comma != has_point)
    return has_comma ? std::optional(DecimalMark::comma) : std::nullopt;
  return has_comma ? std::nullopt : std::optional(DecimalMark::point);
}

Field field_from(const std::string& name, const std::string& cell, std::optional<DecimalMark> mark) {
  if (equal_ignoring_case(cell, "true") || equal_ignoring_case(cell, "false"))
    return {name, lower_case(cell)};
  const std::optional<double> number =
      is_code(name, cell) ? std::nullopt : parse_spreadsheet_number(cell, mark);
  return number ? Field{name, fmt::format("{}", *number)} : Field::text(name, without_formula_guard(cell));
}

void read_cell(const std::string& name, Role role, const std::string& cell, std::optional<DecimalMark> mark,
               PointRecord& record) {
  if (role == Role::name || role == Role::kind)
    return record.add(role, Field::text(name, without_formula_guard(cell)));
  if (role > Role::north && role != Role::height) return record.add(role, field_from(name, cell, mark));

  const std::optional<double> number = parse_spreadsheet_number(cell, mark);
  if (!number && parse_spreadsheet_number(cell, DecimalMark::point)) {
    record.fail(
        fmt::format("{} may have decimals or thousands; say which with --decimal comma or --decimal point",
                    excerpt(cell)));
  }
  if (role == Role::height)
    return number ? record.set_height(*number) : record.add(role, Field::text(name, cell));
  if (!number) record.fail(fmt::format("{} must be a finite number, not {}", name, excerpt(cell)));
  record.set_coordinate(role, *number);
}

/// Whether a row is a spreadsheet's total. A place may be called Total too, so the row's x must be empty or
/// the sum of those above.
bool is_row_of_totals(const Table& table, const Row& row, std::optional<DecimalMark> mark, double sum_of_x) {
  if (!equal_ignoring_case(row.front(), "total") && !equal_ignoring_case(row.front(), "sum")) return false;
  if (table.has_position_in_cell) return !holds_position_cell(table, row);
  const auto column = static_cast<std::size_t>(std::ranges::find(table.roles, Role::x) - table.roles.begin());
  const std::optional<double> x =
      column < row.size() ? parse_spreadsheet_number(row[column], mark) : std::nullopt;
  return !x || std::abs(*x - sum_of_x) < 0.5;
}

/// Whether a row only names units, as loggers and spreadsheets write under the header. Units that would need
/// converting, such as km or ms, do not count, so that such a table is refused and not misread.
bool is_row_of_units(const Row& row) {
  static const std::set<std::string> units{"",        "-",   "m",       "metres", "meters", "s",   "sec",
                                           "seconds", "deg", "degrees", "°",      "m/s",    "km/h"};
  return std::ranges::all_of(row, [](const std::string& cell) {
    std::string unit = lower_case(cell);
    std::erase_if(unit,
                  [](char letter) { return std::string_view("[]()").find(letter) != std::string::npos; });
    return units.contains(unit);
  });
}

void read_row(const Table& table, const CsvReader& reader, std::optional<DecimalMark> mark,
              PointRecords& records) {
  const Row& row = reader.row();
  PointRecord record(records, reader.line());
  if (row.size() > table.header.size()) {
    record.fail(
        fmt::format("the row has {} cells and the header {}; a cell that holds the separator needs quotes",
                    row.size(), table.header.size()));
  }
  for (std::size_t i = 0; i < table.header.size(); ++i) {
    const Role role = table.roles[i];
    if (i >= row.size() || row[i].empty()) {
      if (role <= Role::north) record.fail(table.header[i] + " is empty");
      // That is how GIS programs write a feature without a geometry.
      if (role == Role::position_text && table.has_position_in_cell && !holds_position_cell(table, row))
        return records.skip_geometry(reader.line(), "row without a geometry");
    } else if (table.has_position_in_cell && is_position_column(role)) {
      record.add(role, Field::text(table.field_names[i], without_formula_guard(row[i])));
    } else if (record.wants(role)) {
      read_cell(table.field_names[i], role, row[i], mark, record);
    }
  }
  record.finish();
}

}  // namespace

void read_points_from_csv(std::string_view text, PointRecords& records) {
  const Table table = find_table(text);
  const std::optional<DecimalMark> mark = records.mark ? records.mark : find_decimal_mark(table);
  double sum_of_x = 0;
  for (CsvReader reader = table.body; reader.next();) {
    const Row& row = reader.row();
    const bool is_comment = row.size() == 1 && row.front().starts_with('#');
    if (is_comment || row == table.header) continue;
    if (records.points.empty() && is_row_of_units(row)) {
      records.skipped.add(reader.line(), "a row of units");
      continue;
    }
    if (is_row_of_totals(table, row, mark, sum_of_x)) {
      records.skipped.add(reader.line(), "a row of totals");
      continue;
    }
    read_row(table, reader, mark, records);
    if (!table.has_position_in_cell) sum_of_x += records.points.back().position.x.value;
  }
}

}  // namespace tilewright
