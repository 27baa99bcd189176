#pragma once

#include <algorithm>
#include <opencv2/core.hpp>

namespace tilewright {

// Small grids of numbers.

/// Bilinear. Past the edge, the edge goes on.
inline float value_at(const cv::Mat1f& field, double x, double y) {
  x = std::clamp(x, 0.0, field.cols - 1.0);
  y = std::clamp(y, 0.0, field.rows - 1.0);
  const int column = static_cast<int>(x);
  const int row = static_cast<int>(y);
  const int next_column = std::min(column + 1, field.cols - 1);
  const auto along = [&](int r) {
    return field(r, column) + (field(r, next_column) - field(r, column)) * static_cast<float>(x - column);
  };
  return along(row) + (along(std::min(row + 1, field.rows - 1)) - along(row)) * static_cast<float>(y - row);
}

/// Replaces the values outside `known` with a smooth continuation of those in it. There must be some.
cv::Mat1f filled_in(const cv::Mat1f& field, const cv::Mat1b& known);

constexpr int window_side = 3;  ///< In cells.

/// Sums over the window around each cell.
cv::Mat1f window_sums(const cv::Mat1f& cells);

/// The cells of `found` that most found cells near them agree with, allowing `slope` for each cell between.
cv::Mat1b reject_outliers(const cv::Mat1f& field, const cv::Mat1b& found, float slope);

/// `found` without its connected patches of fewer than `least` cells.
cv::Mat1b remove_speckles(const cv::Mat1b& found, int least);

}  // namespace tilewright
