#pragma once

#include "crop/relief/detail_pyramid.hpp"

namespace tilewright {

// Compares a patch of one screenshot with its partner at one level of detail. Results are for cells of 4x4
// values, each from the window of 3x3 cells around it.

constexpr int cell_side = 4;

/// How a partner's camera stands to ours. Ground that we see at (x, y) with a given scale, it sees at
/// (x - length * scale, y) / (1 + rise * scale).
struct Baseline {
  double length = 0;  ///< Pixels at a scale of 1. Negative for a partner to the left.
  double rise = 0;    ///< How much higher the partner is, as a share of the altitude.
};

/// The partner as it would look from our camera if the cells had these scales, with `margin` more values on
/// the left and right. Zero where the partner does not see the ground.
cv::Mat1f warped_onto(const Detail& patch, const Detail& partner, const cv::Mat1f& inverse_depths,
                      Baseline baseline, int margin = 0);

/// Normalised cross-correlations, for each shift of `warped` by up to its margin. Faint detail scores low.
class CostVolume {
 public:
  CostVolume(const cv::Mat1f& patch, const cv::Mat1f& warped);

  [[nodiscard]] const cv::Mat1f& best() const { return best_; }
  [[nodiscard]] const cv::Mat1f& at(int disparity) const {
    return scores_.at(static_cast<std::size_t>(last() / 2 + disparity));
  }
  /// In values, to a fraction. Matches are this far right in `warped`.
  [[nodiscard]] cv::Mat1f disparities() const;
  /// Cells that score at least this, short of the end of the range.
  [[nodiscard]] cv::Mat1b over(float least) const;
  /// Cells that fit one place far better than any other, and that this place in turn fits best.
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

/// Each cell's sums of products of the slopes along x and y, and of what `warped` leaves unexplained (e).
struct Residuals {
  Residuals(const cv::Mat1f& patch, const cv::Mat1f& warped, const cv::Mat1b& valid);

  cv::Mat1f energy;  ///< Of the patch.
  cv::Mat1f xx, xy, yy, xe, ye, ee;
};

}  // namespace tilewright
