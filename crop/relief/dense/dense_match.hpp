#pragma once

// crop/relief/dense/ finds a depth for every cell of a screenshot, so that roofs and crowns get their own.
// Start with match_densely, below. It compares the cells at each height (matching_costs.hpp), chooses the
// heights (semi_global.hpp), and mends the result (label_filters.hpp).

#include "crop/relief/coarse/ground_estimate.hpp"

namespace tilewright {

struct Partner {
  const StereoPair& pair;
  const ShotFeatures& features;
};

/// The inverse depth of whatever a screenshot shows, over part of it.
struct DepthMap {
  ScalarField inverse_depths;
  cv::Mat1b is_measured;  ///< Clear where the value is interpolated, or is the estimated ground's.
  cv::Mat1b is_seen;      ///< Set where a partner covers the cell.
};

/// How far from the estimated ground to search, in inverse depth.
struct SearchRange {
  double below = 0;
  double above = 0;
};

/// Matches `area` of a screenshot, which lies `outward` of its centre. Cells that no partner sees lie on the
/// estimated ground. Returns nullopt if there is nothing to match.
std::optional<DepthMap> match_densely(const ShotFeatures& own, const cv::Rect2d& area, cv::Point outward,
                                      std::span<const Partner> partners, const GroundEstimate& ground,
                                      SearchRange range);

}  // namespace tilewright
