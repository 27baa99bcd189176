#pragma once

#include <filesystem>

#include "core/reporter.hpp"
#include "world/map_table.hpp"
#include "world/point.hpp"
#include "world/read/spreadsheet_number.hpp"

// world/read/ reads users' files of points and zones. Start with read_points, which picks the reader of JSON,
// XML or tables, or at read_zones.hpp.
namespace tilewright {

struct PointReading {
  std::optional<UpAxis> up;         ///< Replaces what the map's game says.
  std::optional<DecimalMark> mark;  ///< For a table whose numbers could be read both ways.
  /// The kind for points that have none. By default those with a name are places, and the rest supply caches.
  std::optional<std::string> kind;
  bool keep_fields = true;
};

/// The points of all files, in order. Warns where the axes are in doubt. Throws InputError, with the line.
std::vector<Point> read_points(const std::vector<std::filesystem::path>& files, const PointReading& options,
                               const std::optional<WorldMap>& map, Reporter& reporter);

}  // namespace tilewright
