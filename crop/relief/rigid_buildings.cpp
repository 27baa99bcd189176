#include "crop/relief/rigid_buildings.hpp"

#include <opencv2/imgproc.hpp>

#include "core/statistics.hpp"
#include "crop/relief/fields.hpp"
#include "crop/relief/window_match.hpp"

namespace tilewright {
namespace {

/// The heights that are tried for a roof, in steps of one value of disparity. At the default settings a step
/// is 3.3 m, so they reach from a little below the ground to 40 m above it.
constexpr std::size_t steps_below = 2;
constexpr std::size_t steps = 14;

/// The thresholds for finding buildings among occluded cells. NCC is normalised cross-correlation.
struct BuildingSettings {
  double max_width_tiles = 0.4;    ///< A wider occluded area is not a building.
  int min_cells = 3;               ///< A smaller one is a speckle.
  double vote_ncc = 0.4;           ///< Only the NCC above this votes for a roof's height.
  double min_votes = 0.2;          ///< The least sum of squared votes for a roof.
  double min_vote_share = 0.3;     ///< The same as a share of the highest, which is often the ground's.
  double ground_ncc_margin = 0.1;  ///< An edge that fits the ground better by this is not the building's.
  int max_growth_cells = 5;        ///< How far an outline follows strong edges.
  int margin_cells = 11;           ///< The room for an outline to grow in.
  int easing_cells = 2;            ///< The ring of ground that takes up the difference in height.
  double smoothing_cells = 2.5;    ///< The Gaussian sigma for occluded areas that are not buildings.
};
constexpr BuildingSettings buildings;

/// How well each cell matches at each step, on average over the partners.
using Scores = std::vector<cv::Mat1f>;

cv::Mat1b grown(const cv::Mat1b& cells, int by) {
  cv::Mat1b larger;
  cv::dilate(cells, larger, cv::Mat(), {-1, -1}, by);
  return larger;
}

cv::Mat1b closed(const cv::Mat1b& cells, int by) {
  cv::Mat1b whole;
  cv::morphologyEx(cells, whole, cv::MORPH_CLOSE, cv::Mat(), {-1, -1}, by);
  return whole;
}

Scores scores_from(const cv::Mat1f& lowest, const std::vector<CostVolumeSampler>& samplers) {
  Scores mean = samplers.front()(lowest, steps);
  for (std::size_t count = 2; count <= samplers.size(); ++count) {
    const Scores more = samplers[count - 1](lowest, steps);
    for (std::size_t step = 0; step <= steps; ++step)
      cv::accumulateWeighted(more[step], mean[step], 1.0 / static_cast<double>(count));
  }
  return mean;
}

/// The step at which a building's roof lies. Its shadow and its yard vote for the ground, so any clear peak
/// above the ground wins.
double roof_of(const cv::Mat1b& building, const cv::Rect& area, const Scores& scores) {
  std::vector<double> votes;
  for (const cv::Mat1f& score : scores) {
    cv::Mat1f confident(cv::max(score(area) - buildings.vote_ncc, 0));
    confident.setTo(0, ~building);
    votes.push_back(confident.dot(confident));
  }
  const double least = std::max(buildings.min_votes, buildings.min_vote_share * std::ranges::max(votes));
  std::size_t peak = 0;
  for (std::size_t step = steps_below + 1; step < steps; ++step) {
    const bool is_peak = votes[step] >= std::max({votes[step - 1], votes[step + 1], least});
    if (is_peak && (peak == 0 || votes[step] > votes[peak])) peak = step;
  }
  if (peak == 0) return steps_below;
  return static_cast<double>(peak) + peak_offset(votes[peak - 1], votes[peak], votes[peak + 1]);
}

/// Grows a building from its occluded cells, along the strong edges that are not clearly on the ground, and
/// across the blank roof.
cv::Mat1b outline_of(cv::Mat1b building, const cv::Mat1b& has_strong_edge, const cv::Mat1f& at_roof,
                     const cv::Mat1f& at_ground) {
  const cv::Mat1b may_belong(has_strong_edge & (at_roof >= at_ground - buildings.ground_ncc_margin));
  for (int step = 0; step < buildings.max_growth_cells; ++step) building |= grown(building, 1) & may_belong;
  return grown(closed(building, 3), 1);
}

cv::Mat1f smoothed_within(const cv::Mat1f& field, const cv::Mat1b& area) {
  cv::Mat1f weights;
  area.convertTo(weights, CV_32F, 1.0 / 255, 1e-4);
  cv::Mat1f sums;
  cv::GaussianBlur(field.mul(weights), sums, {}, buildings.smoothing_cells);
  cv::GaussianBlur(weights, weights, {}, buildings.smoothing_cells);
  return cv::Mat(sums / weights);
}

}  // namespace

void keep_buildings_rigid(InverseDepthMap& found, Pixels pitch) {
  const cv::Mat1b occlusions = remove_speckles(closed(found.is_occluded, 1), buildings.min_cells);
  if (cv::countNonZero(occlusions) == 0) return;
  const cv::Mat1b matched(found.weights > 0);
  const cv::Mat1b clear(matched & ~grown(closed(occlusions, 3), 3));
  const cv::Mat1f smooth = smoothed_within(filled_in(found.inverse_depths, matched), grown(occlusions, 1));
  const cv::Mat1f ground = cv::countNonZero(clear) > 0 ? filled_in(found.inverse_depths, clear) : smooth;
  const double step = found.spacing / cell_side / pitch.value;
  const cv::Mat1f lowest(ground - steps_below * step);
  const Scores scores = scores_from(lowest, found.samplers);

  cv::Mat1b settled = grown(occlusions, 1);
  smooth.copyTo(found.inverse_depths, settled);
  cv::Mat1i numbers;
  const int count = cv::connectedComponents(occlusions, numbers);
  for (int number = 1; number < count; ++number) {
    const cv::Mat1b building(numbers == number);
    const cv::Rect box = cv::boundingRect(building);
    if (std::max(box.width, box.height) * found.spacing > buildings.max_width_tiles * pitch.value) continue;
    const cv::Rect area = grown_within(box, buildings.margin_cells, occlusions.size());

    const double roof = roof_of(grown(building(area), 1), area, scores);
    const cv::Mat1b outline = outline_of(building(area).clone(), found.has_strong_edge(area),
                                         scores.at(std::lround(roof))(area), scores[steps_below](area));
    cv::Mat(lowest(area) + roof * step).copyTo(found.inverse_depths(area), outline);
    settled(area).setTo(255, outline);
  }
  found.inverse_depths =
      filled_in(found.inverse_depths, cv::Mat(settled | (matched & ~grown(settled, buildings.easing_cells))));
}

}  // namespace tilewright
