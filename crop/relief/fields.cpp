#include "crop/relief/fields.hpp"

#include <opencv2/imgproc.hpp>
#include <vector>

namespace tilewright {
namespace {

/// Push-pull interpolation: gaps take the values of the same field at half the resolution, whose own gaps are
/// half as wide.
cv::Mat1f push_pull(const cv::Mat1f& weighted, const cv::Mat1f& weights) {
  if (weights.total() == 1) return cv::Mat(weighted / weights);
  cv::Mat1f coarse_weighted;
  cv::Mat1f coarse_weights;
  cv::pyrDown(weighted, coarse_weighted);
  cv::pyrDown(weights, coarse_weights);
  // Four cells become one, which counts as known if any one of them is.
  const cv::Mat1f boost(4 / cv::max(4 * coarse_weights, 1));
  cv::Mat1f around;
  cv::pyrUp(push_pull(cv::Mat(coarse_weighted.mul(boost)), cv::Mat(coarse_weights.mul(boost))), around);
  return cv::Mat(weighted + around(cv::Rect({}, weights.size())).mul(1 - weights));
}

void add_neighbours(const float* values, int apart, int count, float* sums) {
  for (int i = 0; i < count; ++i) sums[i] = values[i] + (values[i - apart] + values[i + apart]);
}

}  // namespace

Lattice Lattice::over(const cv::Rect2d& area, double spacing) {
  const cv::Point first(cvFloor(area.x / spacing), cvFloor(area.y / spacing));
  const cv::Point last(cvCeil(area.br().x / spacing), cvCeil(area.br().y / spacing));
  return {cv::Point2d(first) * spacing, spacing, last - first + cv::Point(1, 1)};
}

cv::Mat1f ScalarField::sampled_on(const Lattice& points) const {
  const cv::Point2d corner = index_of(points.first);
  const double stride = points.spacing / spacing;
  std::vector<Interval> columns;
  columns.reserve(static_cast<std::size_t>(points.size.width));
  for (int column = 0; column < points.size.width; ++column)
    columns.push_back(Interval::around(corner.x + column * stride, values.cols));

  // Each row of values is widened once, so that what is left for each point vectorises.
  cv::Mat1f wide(values.rows, points.size.width);
  int widened = -1;
  cv::Mat1f all(points.size);
  for (int row = 0; row < all.rows; ++row) {
    const Interval down = Interval::around(corner.y + row * stride, values.rows);
    for (int next = std::max(widened + 1, down.before); next <= down.after; widened = next++) {
      std::ranges::transform(columns, wide[next], [from = values[next]](const Interval& across) {
        return mix(from[across.before], from[across.after], static_cast<float>(across.share));
      });
    }
    std::transform(wide[down.before], wide[down.before] + all.cols, wide[down.after], all[row],
                   [share = static_cast<float>(down.share)](float upper, float lower) {
                     return mix(upper, lower, share);
                   });
  }
  return all;
}

ScalarField ScalarField::cut(const cv::Rect& part) const {
  ScalarField piece{cv::Mat1f(part.size(), 0.0F), lattice().place_of(part.y, part.x), spacing};
  const cv::Rect inside = part & cv::Rect({}, values.size());
  if (!inside.empty()) values(inside).copyTo(piece.values(inside - part.tl()));
  return piece;
}

cv::Mat1f filled_in(const cv::Mat1f& field, const cv::Mat1b& known) {
  cv::Mat1f weights(field.size(), 0.0F);
  weights.setTo(1, known);
  cv::Mat1f weighted(field.size(), 0.0F);
  field.copyTo(weighted, known);
  return push_pull(weighted, weights);
}

/// On grids this small, setting up one of OpenCV's filters takes longer than the sums.
cv::Mat1f window_sums(const cv::Mat1f& cells) {
  static_assert(window_side == 3);
  const int columns = cells.cols;
  cv::Mat1f across(cells.rows + 2, columns);
  std::fill_n(across[0], columns, 0.0F);
  std::fill_n(across[cells.rows + 1], columns, 0.0F);
  std::vector<float> padded(static_cast<std::size_t>(columns) + 2);
  for (int row = 0; row < cells.rows; ++row) {
    std::copy_n(cells[row], columns, &padded[1]);
    add_neighbours(&padded[1], 1, columns, across[row + 1]);
  }
  cv::Mat1f sums(cells.size());
  add_neighbours(across[1], columns, cells.rows * columns, sums[0]);
  return sums;
}

cv::Mat1b reject_outliers(const cv::Mat1f& field, const cv::Mat1b& found, float slope) {
  constexpr int reach = 2;
  constexpr int min_agreeing = 6;
  cv::Mat1b kept(found.size(), std::uint8_t{0});
  for (int row = 0; row < found.rows; ++row) {
    for (int column = 0; column < found.cols; ++column) {
      if (found(row, column) == 0) continue;
      int around = 0;
      int agreeing = 0;
      for (int y = std::max(0, row - reach); y <= std::min(found.rows - 1, row + reach); ++y) {
        for (int x = std::max(0, column - reach); x <= std::min(found.cols - 1, column + reach); ++x) {
          const auto distance = static_cast<float>(std::max(std::abs(x - column), std::abs(y - row)));
          around += found(y, x) & 1;
          agreeing +=
              found(y, x) & static_cast<int>(std::abs(field(y, x) - field(row, column)) <= slope * distance);
        }
      }
      if (agreeing >= min_agreeing && 2 * agreeing > around) kept(row, column) = 255;
    }
  }
  return kept;
}

cv::Mat1b remove_speckles(const cv::Mat1b& found, int least) {
  cv::Mat1i labels;
  std::vector<int> sizes(static_cast<std::size_t>(cv::connectedComponents(found, labels, 4)));
  for (const int label : labels) ++sizes[static_cast<std::size_t>(label)];
  cv::Mat1b kept = found.clone();
  for (int i = 0; i < static_cast<int>(kept.total()); ++i) {
    if (sizes[static_cast<std::size_t>(labels(i))] < least) kept(i) = 0;
  }
  return kept;
}

}  // namespace tilewright
