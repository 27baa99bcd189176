#include "crop/relief/dense/dense_match.hpp"

#include "crop/relief/dense/label_filters.hpp"
#include "crop/relief/dense/semi_global.hpp"

namespace tilewright {
namespace {

/// Rows are a multiple of this many cells long, which fills whole vectors.
constexpr int cells_a_vector = 32;
/// With fewer cells along a tile than this, a shift of a whole cell is too great a height, so halves are
/// tried.
constexpr double cells_for_whole_labels = 200;
/// A smaller area than this along either side is not matched.
constexpr int least_cells = 8;

Labels labels_for(SearchRange range, double cells_a_tile) {
  const int per_cell = cells_a_tile < cells_for_whole_labels ? 2 : 1;
  const auto labels_in = [&](double inverse_depth) {
    return cvCeil(inverse_depth * cells_a_tile * per_cell);
  };
  const int below = std::min(labels_in(range.below), Labels::most / 3);
  return {std::min(below + 1 + labels_in(range.above), Labels::most), below, per_cell};
}

cv::Rect cells_in(const cv::Rect2d& area, const Lattice& all) {
  const cv::Rect whole({}, all.size);
  cv::Rect cells = cv::Rect(cv::Point((area.tl() - all.first) / all.spacing),
                            cv::Point((area.br() - all.first) / all.spacing) + cv::Point(1, 1)) &
                   whole;
  if (cells.empty()) return {};
  const int width =
      std::min((cells.width + cells_a_vector - 1) / cells_a_vector * cells_a_vector, whole.width);
  cells.x = std::clamp(cells.x - (width - cells.width) / 2, 0, whole.width - width);
  cells.width = width;
  return cells;
}

}  // namespace

std::optional<DepthMap> match_densely(const ShotFeatures& own, const cv::Rect2d& area, cv::Point outward,
                                      std::span<const Partner> partners, const GroundEstimate& ground,
                                      SearchRange range) {
  const cv::Rect part = cells_in(area, own.lattice);
  const Lattice cells = own.lattice.cut(part);
  if (std::min(part.width, part.height) < least_cells || partners.empty() ||
      cv::countNonZero(ground.is_land.values) == 0)
    return std::nullopt;

  const Labels labels = labels_for(range, partners.front().pair.pitch.value / cells.spacing);
  std::vector<WarpedPartner> warped;
  cv::Mat1b is_seen(cells.size, std::uint8_t{0});
  for (const auto& [pair, features] : partners) {
    warped.emplace_back(pair, features, ground.inverse_depths, cells, labels);
    is_seen |= warped.back().is_seen;
  }
  const FeaturePlanes planes = planes_of(own.cells(part));
  const CostRows costs = matching_costs(planes, warped, labels);
  const Labelling best = match_semi_globally(costs, planes, warped, labels);

  const Confidence confidence =
      confidence_in(best, costs, planes, is_seen, cv::Mat(ground.is_land.sampled_on(cells) > 0.5));
  const cv::Mat1f mended = mended_labels(best.parts, confidence, planes, labels, outward);

  // A label means nearly the same for every partner. The first that sees a cell turns it into a depth.
  cv::Mat1f inverse_depths(cells.size, 1.0F);
  for (auto partner = warped.rbegin(); partner != warped.rend(); ++partner)
    partner->triangulate(mended, /*every_cell=*/partner == warped.rbegin(), inverse_depths);
  if (const cv::Mat is_water = is_seen & ~confidence.is_matchable; cv::countNonZero(is_water) > 0)
    ground.with_canopy.sampled_on(cells).copyTo(inverse_depths, is_water);
  return DepthMap{{inverse_depths, cells.first, cells.spacing}, confidence.is_trusted, is_seen};
}

}  // namespace tilewright
