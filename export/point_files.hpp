#pragma once

#include <span>
#include <string>

#include "world/point.hpp"

namespace tilewright {

enum class PointFormat { geojson, xz, csv };

std::string format_points(std::span<const Point> points, const std::optional<WorldRect>& map,
                          PointFormat format);

}  // namespace tilewright
