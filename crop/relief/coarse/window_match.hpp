#pragma once

#include "crop/relief/fields.hpp"

namespace tilewright {

// Compares a patch of one screenshot with its partner at one level of detail. Results are for cells of 4x4
// values, each from the window of 3x3 cells around it.

constexpr int cell_side = 4;

/// How a partner's camera stands to the own one. Ground that the own camera sees at (x, y) with inverse depth
/// d, the partner sees at (x - length * d, y) / (1 + rise * d).
struct Baseline {
  /// The disparity in pixels at an inverse depth of 1. Negative for a partner to the left.
  double length = 0;
  double rise = 0;  ///< How much higher the partner is, as a share of the altitude.
};

/// The partner as it would look from the own camera if the cells had these inverse depths, with `margin` more
/// values on the left and right. It is zero where the partner does not see the ground.
cv::Mat1f warped_onto(const ScalarField& patch, const ScalarField& partner, const cv::Mat1f& inverse_depths,
                      Baseline baseline, int margin = 0);

/// Each cell's normalised cross-correlation at each disparity up to the margin of `warped`. Higher is better,
/// and faint detail scores low.
class CostVolume {
 public:
  CostVolume(const cv::Mat1f& patch, const cv::Mat1f& warped);

  [[nodiscard]] const cv::Mat1f& best() const { return best_; }
  [[nodiscard]] const cv::Mat1f& at(int disparity) const {
    return scores_.at(static_cast<std::size_t>(last() / 2 + disparity));
  }
  /// How far right in `warped` each cell's best match lies, to a fraction of a value.
  [[nodiscard]] cv::Mat1f disparities() const;
  /// The cells whose best score is at least `least` and is not at either end of the range.
  [[nodiscard]] cv::Mat1b over(float least) const;
  /// The cells that fit one place far better than any other, and that this place in turn fits best.
  [[nodiscard]] cv::Mat1b left_right_consistent() const;

 private:
  [[nodiscard]] float score(int disparity, int row, int column) const {
    return scores_[static_cast<std::size_t>(disparity)](row, column);
  }
  [[nodiscard]] int last() const { return static_cast<int>(scores_.size()) - 1; }
  [[nodiscard]] bool is_unique(int row, int column) const;

  std::vector<cv::Mat1f> scores_;
  cv::Mat1f best_;
  cv::Mat1i best_disparity_;
};

/// Each cell's sums of products of the gradients along x and y and of the residual (e), for least squares.
struct Residuals {
  Residuals(const cv::Mat1f& patch, const cv::Mat1f& warped, const cv::Mat1b& valid);

  cv::Mat1f energy;  ///< The sum of the patch's squared values.
  cv::Mat1f xx, xy, yy, xe, ye, ee;
};

}  // namespace tilewright
