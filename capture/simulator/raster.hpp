#pragma once

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "core/units.hpp"

namespace tilewright {

/// Metres east and north, in a form that has arithmetic. For the simulator's geometry only.
using Spot = cv::Point2d;

/// Square cells over part of the world, north up.
template <typename Value>
struct Raster {
  Raster() = default;
  Raster(const WorldRect& area, Metres cell_size)
      : cells(static_cast<int>((area.north - area.south) / cell_size) + 2,
              static_cast<int>((area.east - area.west) / cell_size) + 2),
        north_west(area.west.value, area.north.value),
        cell(cell_size.value),
        per_metre(1 / cell) {}

  /// Whole numbers are the centres of cells.
  [[nodiscard]] cv::Point2d cell_at(Spot spot) const {
    return {(spot.x - north_west.x) * per_metre - 0.5, (north_west.y - spot.y) * per_metre - 0.5};
  }
  [[nodiscard]] Spot centre_of(int column, int row) const {
    return north_west + Spot(column + 0.5, -row - 0.5) * cell;
  }

  /// Bilinear. Past the edge, the edge goes on.
  [[nodiscard]] float at(Spot spot) const {
    const cv::Point2d place = cell_at(spot);
    const double x = std::clamp(place.x, 0.0, cells.cols - 1.001);
    const double y = std::clamp(place.y, 0.0, cells.rows - 1.001);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const auto across = static_cast<float>(x - column);
    const auto down = static_cast<float>(y - row);
    const auto along = [&](const Value* pair) {
      return pair[0] + static_cast<float>(pair[1] - pair[0]) * across;
    };
    const float upper = along(cells[row] + column);
    return upper + (along(cells[row + 1] + column) - upper) * down;
  }

  cv::Mat_<Value> cells;
  Spot north_west;
  double cell = 1;
  double per_metre = 1;
};

}  // namespace tilewright
