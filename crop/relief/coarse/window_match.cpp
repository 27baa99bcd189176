#include "crop/relief/coarse/window_match.hpp"

#include <cstring>
#include <opencv2/imgproc.hpp>

#include "core/interpolation.hpp"
#include "core/statistics.hpp"
#include "crop/correlation.hpp"
#include "crop/relief/fields.hpp"

namespace tilewright {
namespace {

/// Detail fainter than about half a grey level is mostly noise and rounding.
constexpr float faint_energy = window_side * window_side * cell_side * cell_side * 0.15F;

/// The sum of a * b over each cell. Summing down the columns first lets the compiler use vector instructions.
cv::Mat1f cell_products(const cv::Mat1f& a, const cv::Mat1f& b) {
  static_assert(cell_side == 4);
  cv::Mat1f cells(a.rows / cell_side, a.cols / cell_side);
  std::vector<float> columns(static_cast<std::size_t>(a.cols));
  const std::size_t a_row = a.step1();
  const std::size_t b_row = b.step1();
  for (int row = 0; row < cells.rows; ++row) {
    const float* p = a[row * cell_side];
    const float* q = b[row * cell_side];
    for (std::size_t x = 0; x < columns.size(); ++x) {
      columns[x] = p[x] * q[x] + p[x + a_row] * q[x + b_row] + p[x + 2 * a_row] * q[x + 2 * b_row] +
                   p[x + 3 * a_row] * q[x + 3 * b_row];
    }
    const float* sums = columns.data();
    float* out = cells[row];
    for (int cell = 0; cell < cells.cols; ++cell, sums += cell_side)
      out[cell] = sums[0] + sums[1] + sums[2] + sums[3];
  }
  return cells;
}

cv::Mat1f window_products(const cv::Mat1f& a, const cv::Mat1f& b) { return window_sums(cell_products(a, b)); }

/// Samples a row of places bilinearly, and gives zero outside the values, which are at least two by two. This
/// is matching's inner loop, so it is split into passes that vectorise, and does not call `bilinear`.
class RowSampler {
 public:
  RowSampler(const cv::Mat1f& values, int count) : values_(values), cells_(3, count), corners_(2, count) {}

  void sample(const float* xs, const float* ys, float* out) {
    const int count = cells_.cols;
    const cv::Point2f last(cv::Point(values_.cols - 1, values_.rows - 1));
    const auto stride = static_cast<int>(values_.step1());
    int* const left = cells_[0];
    int* const top = cells_[1];
    int* const inside = cells_[2];
    for (int i = 0; i < count; ++i) {
      inside[i] = (xs[i] >= 0) & (xs[i] < last.x) & (ys[i] >= 0) & (ys[i] < last.y);
      left[i] = static_cast<int>(inside[i] != 0 ? xs[i] : 0);
      top[i] = static_cast<int>(inside[i] != 0 ? ys[i] : 0);
    }
    const float* const values = values_[0];
    float* const upper = corners_[0]->val;
    float* const lower = corners_[1]->val;
    for (int i = 0; i < count; ++i) {
      const float* corner = values + top[i] * stride + left[i];
      std::memcpy(upper + 2 * i, corner, 2 * sizeof(float));
      std::memcpy(lower + 2 * i, corner + stride, 2 * sizeof(float));
    }
    for (int i = 0; i < count; ++i) {
      const float across = xs[i] - static_cast<float>(left[i]);
      const float value =
          mix(mix(upper[2 * i], upper[2 * i + 1], across), mix(lower[2 * i], lower[2 * i + 1], across),
              ys[i] - static_cast<float>(top[i]));
      out[i] = inside[i] != 0 ? value : 0;
    }
  }

 private:
  const cv::Mat1f& values_;
  cv::Mat1i cells_;    ///< Left, top and whether inside, for each place.
  cv::Mat2f corners_;  ///< The upper pair and the lower.
};

}  // namespace

cv::Mat1f warped_onto(const ScalarField& patch, const ScalarField& partner, const cv::Mat1f& inverse_depths,
                      Baseline baseline, int margin) {
  cv::Mat1f inverse_depth;
  cv::resize(inverse_depths, inverse_depth, patch.values.size());
  if (margin > 0)
    cv::copyMakeBorder(inverse_depth, inverse_depth, 0, 0, margin, margin, cv::BORDER_REPLICATE);

  // These are in values of the partner, from the screenshot's centre.
  const cv::Point2f first = patch.first / patch.spacing - cv::Point2d(margin, 0);
  const cv::Point2f origin = partner.first / partner.spacing;
  const auto length = static_cast<float>(baseline.length / patch.spacing);
  const auto rise = static_cast<float>(baseline.rise);

  cv::Mat1f warped(inverse_depth.size(), 0.0F);
  if (partner.values.rows < 2 || partner.values.cols < 2) return warped;
  const int columns = warped.cols;
  cv::Mat1f places(2, columns);
  float* const xs = places[0];
  float* const ys = places[1];
  RowSampler sampler(partner.values, columns);
  for (int row = 0; row < warped.rows; ++row) {
    const float* in = inverse_depth[row];
    for (int column = 0; column < columns; ++column) {
      const float shrink = 1 / (1 + rise * in[column]);
      xs[column] = (first.x + static_cast<float>(column) - length * in[column]) * shrink - origin.x;
      ys[column] = (first.y + static_cast<float>(row)) * shrink - origin.y;
    }
    sampler.sample(xs, ys, warped[row]);
  }
  return warped;
}

CostVolume::CostVolume(const cv::Mat1f& patch, const cv::Mat1f& warped) {
  const cv::Mat1f own_energy(window_products(patch, patch) + faint_energy);
  best_ = cv::Mat1f(own_energy.size(), -1);
  best_disparity_ = cv::Mat1i(own_energy.size(), 0);
  for (int disparity = 0; disparity <= warped.cols - patch.cols; ++disparity) {
    const cv::Mat1f shifted = warped.colRange(disparity, disparity + patch.cols);
    cv::Mat1f score = window_products(patch, shifted);
    const cv::Mat1f energy = window_products(shifted, shifted);
    for (int i = 0, count = score.rows * score.cols; i < count; ++i) {
      const float value = score[0][i] /= std::sqrt(own_energy[0][i] * (energy[0][i] + faint_energy));
      best_disparity_[0][i] = value > best_[0][i] ? disparity : best_disparity_[0][i];
      best_[0][i] = std::max(value, best_[0][i]);
    }
    scores_.push_back(score);
  }
}

cv::Mat1f CostVolume::disparities() const {
  cv::Mat1f disparities(best_.size());
  for (int row = 0; row < disparities.rows; ++row) {
    for (int column = 0; column < disparities.cols; ++column) {
      const int peak = best_disparity_(row, column);
      const float before = score(std::max(peak - 1, 0), row, column);
      const float after = score(std::min(peak + 1, last()), row, column);
      const float vertex = peak_offset(before, best_(row, column), after);
      disparities(row, column) = static_cast<float>(2 * peak - last()) / 2 + vertex;
    }
  }
  return disparities;
}

cv::Mat1b CostVolume::over(float least) const {
  return cv::Mat((best_ >= least) & (best_disparity_ > 0) & (best_disparity_ < last()));
}

bool CostVolume::is_unique(int row, int column) const {
  constexpr float max_ambiguity = 0.75F;  // The best's mismatch, as a share of the next best's.
  const int peak = best_disparity_(row, column);
  const auto [first, end] =
      peak_extent(peak, 0, last(), [&](int disparity) { return score(disparity, row, column); });
  const float best = best_(row, column);
  for (int disparity = 0; disparity <= last(); ++disparity) {
    if ((disparity < first || disparity > end) &&
        1 - best > max_ambiguity * (1 - score(disparity, row, column)))
      return false;
  }
  // The left-right check: another cell of this row may match the same place of the partner better.
  for (int disparity = peak % cell_side; disparity <= last(); disparity += cell_side) {
    const int other = column + (peak - disparity) / cell_side;
    if (other >= 0 && other < best_.cols && score(disparity, row, other) > best) return false;
  }
  return true;
}

cv::Mat1b CostVolume::left_right_consistent() const {
  cv::Mat1b unique(best_.size());
  for (int row = 0; row < unique.rows; ++row) {
    for (int column = 0; column < unique.cols; ++column)
      unique(row, column) = is_unique(row, column) ? 255 : 0;
  }
  return unique;
}

Residuals::Residuals(const cv::Mat1f& patch, const cv::Mat1f& warped, const cv::Mat1b& valid)
    : energy(cell_products(patch, patch)) {
  const double own_energy = cv::mean(energy, valid)[0];
  const double gain = std::sqrt((own_energy + 1) / (cv::mean(cell_products(warped, warped), valid)[0] + 1));
  cv::Mat1f error;
  cv::Mat1f both;
  cv::addWeighted(patch, 1, warped, -gain, 0, error);
  cv::addWeighted(patch, 0.25, warped, 0.25 * gain, 0, both);
  cv::Mat1f along_x(both.size(), 0.0F);
  cv::Mat1f along_y(both.size(), 0.0F);
  cv::subtract(both.colRange(2, both.cols), both.colRange(0, both.cols - 2),
               along_x.colRange(1, both.cols - 1));
  cv::subtract(both.rowRange(2, both.rows), both.rowRange(0, both.rows - 2),
               along_y.rowRange(1, both.rows - 1));
  xx = cell_products(along_x, along_x);
  xy = cell_products(along_x, along_y);
  yy = cell_products(along_y, along_y);
  xe = cell_products(along_x, error);
  ye = cell_products(along_y, error);
  ee = cell_products(error, error);
}

}  // namespace tilewright
