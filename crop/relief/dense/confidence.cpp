#include "crop/relief/dense/confidence.hpp"

#include <opencv2/imgproc.hpp>

namespace tilewright {
namespace {

/// The thresholds on matching costs. A cost is *usual* if it is the mean of the best costs around a cell.
struct ConfidenceSettings {
  int cells_a_block = 4;        ///< Means are taken of blocks,
  int blocks_a_window = 7;      ///< and then over a window of about 12 m.
  double most_over_usual = 20;  ///< A cell that costs this much more than is usual shows something else.
  double crisp_cost = 22;       ///< Surroundings with a lower usual cost are crisp.
  /// Where nothing matches, the usual cost is more than this share of that of any other label.
  double unmatched_share = 0.85;
  /// Waves match somewhere by chance, and get down to this share. So does foliage, so it counts only where
  /// blue is within `most_greenness` of green.
  double blue_wave_share = 0.55;
  double most_greenness = 18;
  double least_calm_blueness =
      8;  ///< A blank surface is water, and no grey roof, if it is this much bluer than green.
  double blank_cost = 12;  ///< A lower usual cost is a blank surface, which has no best label either.
};
constexpr ConfidenceSettings confidence_settings;

cv::Mat1b best_costs(const Labelling& labelling, const CostRows& costs) {
  cv::Mat1b best(costs.cells());
  for (int row = 0; row < best.rows; ++row) {
    const std::uint8_t* parts = labelling.parts[row];
    const std::uint8_t* all = costs.at(row, 0);
    std::uint8_t* __restrict chosen = best[row];
    for (int x = 0, width = best.cols; x < width; ++x)
      chosen[x] = all[(parts[x] + parts_a_label / 2) / parts_a_label * width + x];
  }
  return best;
}

/// The mean cost of four labels across the range.
cv::Mat1b chance_costs(const CostRows& costs) {
  cv::Mat1b chance(costs.cells());
  for (int row = 0; row < chance.rows; ++row) {
    const auto at = [&](int eighths) { return costs.at(row, costs.labels() * eighths / 8); };
    const std::array<const std::uint8_t*, 4> labels{at(1), at(3), at(5), at(7)};
    std::uint8_t* __restrict mean = chance[row];
    for (int x = 0, width = chance.cols; x < width; ++x)
      mean[x] =
          static_cast<std::uint8_t>((labels[0][x] + labels[1][x] + labels[2][x] + labels[3][x] + 2) / 4);
  }
  return chance;
}

cv::Mat resized(const cv::Mat& values, cv::Size size, cv::InterpolationFlags how) {
  cv::Mat other;
  cv::resize(values, other, size, 0, 0, how);
  return other;
}

/// The mean around each block.
cv::Mat window_means(const cv::Mat1b& cells) {
  const int side = confidence_settings.cells_a_block;
  cv::Mat means = cells(cv::Rect({}, cells.size() / side * side));
  while (means.cols > cells.cols / side) means = resized(means, means.size() / 2, cv::INTER_AREA);
  means.convertTo(means, CV_32F);
  cv::blur(means, means, cv::Size(1, 1) * confidence_settings.blocks_a_window);
  return means;
}

}  // namespace

Confidence confidence_in(const Labelling& labelling, const CostRows& costs, const FeaturePlanes& own,
                         const cv::Mat1b& is_seen, const cv::Mat1b& is_land) {
  const cv::Mat1b best = best_costs(labelling, costs);
  const cv::Mat usual = window_means(best);
  const cv::Mat chance = window_means(chance_costs(costs));
  const auto costs_over = [&](double share) {
    return cv::Mat((usual > share * chance) & (usual > confidence_settings.blank_cost));
  };
  const cv::Mat greenness = window_means(own[1]) - window_means(own[2]);
  const cv::Mat is_calm_water = (usual > confidence_settings.blue_wave_share * chance) &
                                (greenness < -confidence_settings.least_calm_blueness);
  const cv::Mat is_water =
      costs_over(confidence_settings.unmatched_share) | is_calm_water |
      (costs_over(confidence_settings.blue_wave_share) & (greenness < confidence_settings.most_greenness));

  cv::Mat usual_cells;
  usual.convertTo(usual_cells, CV_8U);
  usual_cells = resized(usual_cells, best.size(), cv::INTER_LINEAR);
  const cv::Mat is_matchable = is_seen & is_land & ~resized(is_water, best.size(), cv::INTER_NEAREST);
  const cv::Mat is_trusted =
      is_matchable & labelling.is_consistent & (best <= usual_cells + confidence_settings.most_over_usual);
  return {is_matchable, is_trusted, cv::Mat(usual_cells < confidence_settings.crisp_cost)};
}

}  // namespace tilewright
