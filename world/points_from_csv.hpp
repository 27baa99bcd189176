#pragma once

#include "core/spreadsheet_number.hpp"
#include "world/point_record.hpp"

namespace tilewright {

/// A table as a spreadsheet saves it. The separator, the header's row and, unless told, the decimal mark are
/// found from the file. Throws FormatError.
void read_points_from_csv(std::string_view text, std::optional<DecimalMark> mark, PointRecords& records);

}  // namespace tilewright
