#pragma once

#include "world/read/point_record.hpp"

namespace tilewright {

/// Reads a table as a spreadsheet saves it. The separator and the header's row are found from the file, and
/// so is the decimal mark unless it is given. Throws FormatError.
void read_points_from_csv(std::string_view text, PointRecords& records);

}  // namespace tilewright
