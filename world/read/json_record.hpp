#pragma once

#include "core/json/loose_json.hpp"
#include "world/read/point_record.hpp"

// The forms that one point takes in JSON.
namespace tilewright {

/// Whether a value is like [1, 2] or [1, 2, 3].
bool is_coordinate_list(const LooseValue& value);
/// Whether a value is a list of coordinates, an object with a position, or a GeoJSON feature or geometry.
bool is_record(const LooseValue& value);
/// Whether a value is like ["Farm", [1, 2]], in either order, and with any other plain values.
bool is_named_position(const LooseValue& value);
/// Whether a value is like ["Farm", 1, 2].
bool is_named_row(const LooseValue& value);
/// Whether exactly one member has the position, as in {"AreaName": "A", "Data": {"Pos": [1, 2, 3]}}.
bool is_wrapped_record(const LooseValue& value);

/// Where a record stands in its document.
struct RecordPlace {
  std::string_view list_name;
  std::string_view key;  ///< Names a point that has no name.
  /// Alone, ["NaN", 1, 2] is a faulty position. It is a name and a position if its whole list is like it.
  bool is_among_named_rows = false;
};

/// Adds the record's point, or for GeoJSON any number of them. Throws FormatError.
void read_json_record(const LooseValue& value, const RecordPlace& place, PointRecords& records);

}  // namespace tilewright
