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

/// Evenly spaced points in a plane.
struct Lattice {
  cv::Point2d first;  ///< The top left point.
  double spacing = 1;
  cv::Size size;

  /// The lattice of this spacing, with a point at the origin, that just covers `area`.
  static Lattice over(const cv::Rect2d& area, double spacing);

  [[nodiscard]] cv::Point2d place_of(int row, int column) const {
    return first + cv::Point2d(column, row) * spacing;
  }
  /// The column and row of the point nearest to `place`, which may lie outside.
  [[nodiscard]] cv::Point nearest(cv::Point2d place) const {
    const cv::Point point((place - first) / spacing);
    return {std::clamp(point.x, 0, size.width - 1), std::clamp(point.y, 0, size.height - 1)};
  }
  /// The points in `part`, which may reach outside this lattice.
  [[nodiscard]] Lattice cut(const cv::Rect& part) const {
    return {place_of(part.y, part.x), spacing, part.size()};
  }
};

/// A number for each point of a lattice.
struct ScalarField {
  cv::Mat1f values;
  cv::Point2d first;  ///< The position of the top left value.
  double spacing = 1;

  [[nodiscard]] Lattice lattice() const { return {first, spacing, values.size()}; }
  [[nodiscard]] cv::Point2d index_of(cv::Point2d place) const { return (place - first) / spacing; }
  [[nodiscard]] float at(cv::Point2d place) const {
    return value_at(values, index_of(place).x, index_of(place).y);
  }
  /// The same as `at` for every point of a lattice, but faster.
  [[nodiscard]] cv::Mat1f sampled_on(const Lattice& points) const;
  /// A copy of `part`, padded with zeros where it lies outside.
  [[nodiscard]] ScalarField cut(const cv::Rect& part) const;
  [[nodiscard]] ScalarField transposed() const { return {cv::Mat(values.t()), {first.y, first.x}, spacing}; }
};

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
