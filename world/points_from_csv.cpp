#include "world/points_from_csv.hpp"

#include <fmt/core.h>

#include <set>

#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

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
  return table;
}

bool has_position(const Table& table) {
  const auto has = [&](Role role) { return std::ranges::find(table.roles, role) != table.roles.end(); };
  return has(Role::x) && (has(Role::y) || has(Role::z) || has(Role::north));
}

bool is_bare_position(const Row& row) {
  return (row.size() == 2 || row.size() == 3) && std::ranges::all_of(row, [](const std::string& cell) {
           return parse_spreadsheet_number(cell, DecimalMark::point).has_value();
         });
}

/// The comma comes last, because it may also be the decimal mark.
constexpr std::array separators{'\t', ';', '|', ','};

std::optional<Table> table_under_header(std::string_view text, char separator) {
  CsvReader reader(text, separator);
  try {
    for (int rows = 0; rows < most_rows_above_header && reader.next(); ++rows) {
      if (reader.row().size() > most_columns) continue;
      if (Table table = table_with(separator, reader.row(), reader); has_position(table)) return table;
    }
  } catch (const FormatError&) {
    return std::nullopt;  // Under the wrong separator, quotes need not pair up.
  }
  return std::nullopt;
}

Table find_table(std::string_view text) {
  for (const char separator : separators) {
    if (std::optional<Table> table = table_under_header(text, separator)) return *std::move(table);
  }
  for (const char separator : separators) {
    CsvReader first(text, separator);
    if (!first.next() || !is_bare_position(first.row())) continue;
    return table_with(separator, first.row().size() == 2 ? Row{"x", "z"} : Row{"x", "y", "z"},
                      CsvReader(text, separator));
  }
  throw FormatError("it is not JSON, and not a table with columns named x and z");
}

/// The first number that can be read only one way shows how the file writes them.
std::optional<DecimalMark> find_decimal_mark(const Table& table) {
  bool has_comma = false;
  bool has_point = false;
  for (CsvReader reader = table.body; reader.next();) {
    for (std::size_t i = 0; i < std::min(reader.row().size(), table.roles.size()); ++i) {
      if (table.roles[i] > Role::north && table.roles[i] != Role::height) continue;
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
  // 007, 12E3, the id 1.10 and a long serial number are names, which would lose digits as numbers.
  const bool is_code = (cell.size() > 1 && cell[0] == '0' && cell[1] != '.' && cell[1] != ',') ||
                       cell.starts_with('\'') ||
                       (equal_ignoring_case(name, "id") && cell.find_first_of(".,") != std::string::npos) ||
                       ((cell.size() > 15 || cell.find_first_of("+eE") != std::string::npos) &&
                        cell.find_first_of(".,") == std::string::npos);
  const std::optional<double> number = is_code ? std::nullopt : parse_spreadsheet_number(cell, mark);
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

/// A place may be called Total too, so its x must be empty or the sum of those above.
bool is_row_of_totals(const Table& table, const Row& row, std::optional<DecimalMark> mark, double sum_of_x) {
  if (!equal_ignoring_case(row.front(), "total") && !equal_ignoring_case(row.front(), "sum")) return false;
  const auto column = static_cast<std::size_t>(std::ranges::find(table.roles, Role::x) - table.roles.begin());
  const std::optional<double> x =
      column < row.size() ? parse_spreadsheet_number(row[column], mark) : std::nullopt;
  return !x || std::abs(*x - sum_of_x) < 0.5;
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
    if (i < row.size() && !row[i].empty()) {
      if (record.wants(role)) read_cell(table.field_names[i], role, row[i], mark, record);
    } else if (role <= Role::north) {
      record.fail(table.header[i] + " is empty");
    }
  }
  record.finish();
}

}  // namespace

void read_points_from_csv(std::string_view text, std::optional<DecimalMark> mark, PointRecords& records) {
  const Table table = find_table(text);
  if (!mark) mark = find_decimal_mark(table);
  double sum_of_x = 0;
  for (CsvReader reader = table.body; reader.next();) {
    const Row& row = reader.row();
    const bool is_comment = row.size() == 1 && row.front().starts_with('#');
    if (is_comment || row == table.header) continue;
    if (is_row_of_totals(table, row, mark, sum_of_x)) {
      records.passed_over.push_back(fmt::format("line {}: passed over a row of totals", reader.line()));
      continue;
    }
    read_row(table, reader, mark, records);
    sum_of_x += records.points.back().position.x.value;
  }
}

}  // namespace tilewright
