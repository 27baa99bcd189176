#pragma once

#include "crop/relief/dense/matching_costs.hpp"

namespace tilewright {

/// Labels are kept to this fraction of one.
constexpr int parts_a_label = 256 / Labels::most;

/// The best label of each cell.
struct Labelling {
  cv::Mat1b parts;  ///< The label, times parts_a_label.
  /// Set where a partner's cell, asked in turn for its best label, points back at this cell. That fails
  /// where the partner cannot see the cell, and at most wrong matches.
  cv::Mat1b is_consistent;
};

/// Semi-global matching: each cell takes the label for which its own cost, plus the cheapest labelling along
/// each of the four diagonals that lead to it, is least. A path pays for a change of label, but less at an
/// edge of `own`, so that the surface breaks where the picture does.
Labelling match_semi_globally(const CostRows& costs, const FeaturePlanes& own,
                              std::span<const WarpedPartner> partners, const Labels& labels);

}  // namespace tilewright
