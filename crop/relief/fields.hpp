#pragma once

#include <opencv2/core.hpp>

#include "core/interpolation.hpp"

namespace tilewright {

// Operations on fields, which are small grids of numbers such as inverse depths.

/// Samples a field bilinearly. Beyond its edge, the edge's values are repeated.
inline float value_at(const cv::Mat1f& field, double x, double y) {
  return bilinear<float>(Interval::around(x, field.cols), Interval::around(y, field.rows),
                         [&](int column, int row) { return field(row, column); });
}

/// Replaces the values outside `known` with a smooth continuation of those in it. At least one must be known.
cv::Mat1f filled_in(const cv::Mat1f& field, const cv::Mat1b& known);

constexpr int window_side = 3;  ///< The side of a matching window, in cells.

/// Sums over the window around each cell.
cv::Mat1f window_sums(const cv::Mat1f& cells);

/// Keeps the cells of `found` that most found cells near them agree with, allowing `slope` for each cell
/// between.
cv::Mat1b reject_outliers(const cv::Mat1f& field, const cv::Mat1b& found, float slope);

/// `found` without its connected patches of fewer than `least` cells.
cv::Mat1b remove_speckles(const cv::Mat1b& found, int least);

}  // namespace tilewright
