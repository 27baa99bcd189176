#pragma once

#include "world/read/point_record.hpp"

namespace tilewright {

constexpr std::size_t deepest_xml = 64;

/// Whether a text starts as XML does, and not as a position in angle brackets.
bool could_be_xml(std::string_view text);

/// Every element whose attributes give a position, as in DayZ's mission files. `text` is UTF-8. Entities that
/// the file defines are not expanded, and nothing else is opened. Throws FormatError.
void read_points_from_xml(std::string_view text, PointRecords& records);

}  // namespace tilewright
