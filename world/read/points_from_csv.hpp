#pragma once

#include "world/read/point_record.hpp"

namespace tilewright {

/// A table as a spreadsheet saves it. The separator, the header's row and, unless told, the decimal mark are
/// found from the file. Throws FormatError.
void read_points_from_csv(std::string_view text, PointRecords& records);

}  // namespace tilewright
