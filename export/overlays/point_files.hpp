#pragma once

#include <span>
#include <string>

#include "world/map_table.hpp"
#include "world/point.hpp"

namespace tilewright {

enum class PointFormat { geojson, xz, csv };

std::string format_points(std::span<const Point> points, const MapFrame& map, PointFormat format);

}  // namespace tilewright
