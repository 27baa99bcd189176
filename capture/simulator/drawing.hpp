#pragma once

#include <opencv2/imgproc.hpp>
#include <vector>

#include "capture/simulator/raster.hpp"

// Shapes in world metres, drawn to a sixteenth of a cell.
namespace tilewright {

constexpr int drawing_fraction_bits = 4;

template <typename Value>
std::vector<cv::Point> drawing_points(const Raster<Value>& raster, const std::vector<Spot>& spots) {
  std::vector<cv::Point> points;
  points.reserve(spots.size());
  for (const Spot spot : spots) points.emplace_back(raster.cell_at(spot) * (1 << drawing_fraction_bits));
  return points;
}

template <typename Value>
void fill_polygon(Raster<Value>& raster, const std::vector<Spot>& convex, const cv::Scalar& value) {
  cv::fillConvexPoly(raster.cells, drawing_points(raster, convex), value, cv::LINE_AA, drawing_fraction_bits);
}

template <typename Value>
void draw_line(Raster<Value>& raster, const std::vector<Spot>& course, double width,
               const cv::Scalar& value) {
  cv::polylines(raster.cells, drawing_points(raster, course), false, value,
                std::max(1, static_cast<int>(width / raster.cell)), cv::LINE_AA, drawing_fraction_bits);
}

/// Calls `paint` with each cell in a disc, and with its place there from (-1, -1) to (1, 1).
template <typename Value, typename Paint>
void paint_disc(Raster<Value>& raster, Spot centre, double radius, Paint paint) {
  const cv::Point2d middle = raster.cell_at(centre);
  const double reach = radius / raster.cell;
  const cv::Rect box = cv::Rect(cv::Point(middle - cv::Point2d(reach, reach)),
                                cv::Point(middle + cv::Point2d(reach + 1, reach + 1))) &
                       cv::Rect({}, raster.cells.size());
  for (int row = box.y; row < box.y + box.height; ++row) {
    for (int column = box.x; column < box.x + box.width; ++column) {
      const Spot place((column - middle.x) / reach, (middle.y - row) / reach);
      if (place.dot(place) < 1) paint(raster.cells(row, column), place);
    }
  }
}

}  // namespace tilewright
