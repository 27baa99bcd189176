#pragma once

#include <cmath>
#include <opencv2/core.hpp>

#include "core/interpolation.hpp"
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

  /// A spot's column and row, in which whole numbers are the centres of cells.
  [[nodiscard]] cv::Point2d cell_at(Spot spot) const {
    return {(spot.x - north_west.x) * per_metre - 0.5, (north_west.y - spot.y) * per_metre - 0.5};
  }
  [[nodiscard]] Spot centre_of(int column, int row) const {
    return north_west + Spot(column + 0.5, -row - 0.5) * cell;
  }

  /// Samples the raster bilinearly. Beyond its edge, the edge's values are repeated.
  [[nodiscard]] float at(Spot spot) const {
    const cv::Point2d place = cell_at(spot);
    return bilinear<float>(Interval::around(place.x, cells.cols, Interval::short_of_last),
                           Interval::around(place.y, cells.rows, Interval::short_of_last),
                           [this](int column, int row) { return cells(row, column); });
  }

  cv::Mat_<Value> cells;
  Spot north_west;
  double cell = 1;
  double per_metre = 1;
};

}  // namespace tilewright
