#pragma once

#include <array>
#include <span>
#include <vector>

#include "crop/relief/coarse/stereo_pair.hpp"

namespace tilewright {

/// Red, green, blue and fine detail, each in a matrix of its own so that loops over them vectorise.
using FeaturePlanes = std::array<cv::Mat1b, 4>;

FeaturePlanes planes_of(const cv::Mat4b& cells);

/// The absolute difference, in a form that the compiler keeps in bytes when it vectorises.
inline std::uint8_t distance_between(std::uint8_t a, std::uint8_t b) {
  return static_cast<std::uint8_t>(std::max(a, b) - std::min(a, b));
}

/// The heights that are tried above and below the estimated ground. Each has a number, its *label*.
struct Labels {
  static constexpr int most = 64;

  int count = 0;
  int of_ground = 0;
  int per_cell = 1;  ///< How many labels move a next-door partner's view by one cell.
};

/// A partner as it would look from the own camera if all lay on the estimated ground. Anything at another
/// height is then only shifted along the baseline, by whole cells, which makes comparing cheap.
class WarpedPartner {
 public:
  WarpedPartner(const StereoPair& pair, const ShotFeatures& partner, const ScalarField& ground,
                const Lattice& cells, const Labels& labels);

  /// The cells by which `label` shifts the partner's view.
  [[nodiscard]] cv::Point shift_of(int label) const { return shifts_[static_cast<std::size_t>(label)].cells; }
  [[nodiscard]] bool sees_row(int row) const { return row >= seen_part_.y && row < seen_part_.br().y; }
  /// What the partner shows for a row of the own cells, if they have this label.
  [[nodiscard]] std::array<const std::uint8_t*, 4> row(int row, int label) const;
  /// Finds the inverse depth at which the two cameras' rays meet, for the label of each cell that the partner
  /// sees, or of `every_cell`.
  void triangulate(const cv::Mat1f& labels, bool every_cell, cv::Mat1f& inverse_depths) const;

  cv::Mat1b is_seen;  ///< 255 for the own cells that the partner's screenshot covers.

 private:
  struct Shift {
    std::size_t phase = 0;
    cv::Point cells;
  };

  const StereoPair& pair_;
  Lattice cells_;
  Labels labels_;
  cv::Point corner_;  ///< Where the own cells start in the matrices below, which reach further.
  cv::Mat1f ground_;
  cv::Rect seen_part_;                 ///< The rectangle around `is_seen`.
  int first_row_ = 0;                  ///< The row of `ground_` at which the phases start.
  std::vector<FeaturePlanes> phases_;  ///< The view, shifted by each fraction of a cell.
  std::vector<Shift> shifts_;
};

/// A cost for each cell and label. Each row of cells is stored label by label.
class CostRows {
 public:
  /// The greatest cost.
  static constexpr int most = 84;

  CostRows(cv::Size cells, int labels) : labels_(labels), costs_(cells.height * labels, cells.width) {}

  [[nodiscard]] cv::Size cells() const { return {costs_.cols, costs_.rows / labels_}; }
  [[nodiscard]] int labels() const { return labels_; }
  [[nodiscard]] std::uint8_t* at(int row, int label) { return costs_[row * labels_ + label]; }
  [[nodiscard]] const std::uint8_t* at(int row, int label) const { return costs_[row * labels_ + label]; }

 private:
  int labels_;
  cv::Mat1b costs_;
};

/// How unlike the partners each own cell looks at each label, over a window of 3x3 cells.
CostRows matching_costs(const FeaturePlanes& own, std::span<const WarpedPartner> partners,
                        const Labels& labels);

}  // namespace tilewright
