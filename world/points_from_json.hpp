#pragma once

#include "core/loose_json.hpp"
#include "world/point_record.hpp"

namespace tilewright {

/// Lists of coordinates or of objects, wherever the document keeps them, and GeoJSON. Throws FormatError.
void read_points_from_json(const LooseDocument& document, PointRecords& records);

/// A list of two or three numbers. Returns how many there were. Throws FormatError.
std::size_t read_coordinates(const LooseValue& list, std::array<double, 3>& numbers);

Field field_from(std::string_view name, const LooseValue& value);

}  // namespace tilewright
