#pragma once

#include "core/json/loose_json.hpp"
#include "world/read/point_record.hpp"

namespace tilewright {

/// Lists of records, and objects that hold records by key, wherever the document keeps them. Throws
/// FormatError.
void read_points_from_json(const LooseDocument& document, PointRecords& records);

}  // namespace tilewright
