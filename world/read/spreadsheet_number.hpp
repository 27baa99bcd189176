#pragma once

#include <optional>
#include <string_view>

// Numbers as spreadsheets in any country write them: 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 and 1'234.5.
namespace tilewright {

enum class DecimalMark : char { point = '.', comma = ',' };

/// The decimal mark that a cell uses, or nullopt if it has none or could have either, as 1,234 could.
std::optional<DecimalMark> decimal_mark_in(std::string_view cell);

/// Parses a cell. `default_mark` settles one that could be read both ways; without it, such a cell is not a
/// number.
std::optional<double> parse_spreadsheet_number(std::string_view cell,
                                               std::optional<DecimalMark> default_mark);

}  // namespace tilewright
