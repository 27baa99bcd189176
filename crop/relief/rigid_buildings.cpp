#include "crop/relief/rigid_buildings.hpp"

#include <opencv2/imgproc.hpp>

#include "core/statistics.hpp"
#include "crop/relief/fields.hpp"
#include "crop/relief/window_match.hpp"

namespace tilewright {
namespace {

/// In values of the finest detail. At the usual settings one is 3.3 m, so these reach from a little below the
/// ground to 40 m above it.
constexpr std::size_t steps_below = 2;
constexpr std::size_t steps = 14;
constexpr double widest_building = 0.4;  // Tiles.

constexpr int easing_cells = 2;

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

/// The step of a building's roof. Its shadow and its yard vote for the ground, so a fair peak above that
/// wins.
double roof_of(const cv::Mat1b& building, const cv::Rect& area, const Scores& scores) {
  constexpr double fair_share = 0.3;
  constexpr double min_votes = 0.2;
  std::vector<double> votes;
  for (const cv::Mat1f& score : scores) {
    cv::Mat1f confident(cv::max(score(area) - 0.4, 0));
    confident.setTo(0, ~building);
    votes.push_back(confident.dot(confident));
  }
  const double least = std::max(min_votes, fair_share * std::ranges::max(votes));
  std::size_t peak = 0;
  for (std::size_t step = steps_below + 1; step < steps; ++step) {
    const bool is_peak = votes[step] >= std::max({votes[step - 1], votes[step + 1], least});
    if (is_peak && (peak == 0 || votes[step] > votes[peak])) peak = step;
  }
  if (peak == 0) return steps_below;
  return static_cast<double>(peak) + peak_offset(votes[peak - 1], votes[peak], votes[peak + 1]);
}

/// From the breaks, along the strong edges that are not clearly on the ground, and across the blank roof.
cv::Mat1b outline_of(cv::Mat1b building, const cv::Mat1b& has_strong_edge, const cv::Mat1f& at_roof,
                     const cv::Mat1f& at_ground) {
  constexpr int along_edges = 5;
  const cv::Mat1b may_belong(has_strong_edge & (at_roof >= at_ground - 0.1));
  for (int step = 0; step < along_edges; ++step) building |= grown(building, 1) & may_belong;
  return grown(closed(building, 3), 1);
}

cv::Mat1f smoothed_within(const cv::Mat1f& field, const cv::Mat1b& area) {
  constexpr double cells = 2.5;
  cv::Mat1f weights;
  area.convertTo(weights, CV_32F, 1.0 / 255, 1e-4);
  cv::Mat1f sums;
  cv::GaussianBlur(field.mul(weights), sums, {}, cells);
  cv::GaussianBlur(weights, weights, {}, cells);
  return cv::Mat(sums / weights);
}

}  // namespace

void keep_buildings_rigid(InverseDepthMap& found, Pixels pitch) {
  constexpr int margin = 11;  // For an outline to grow in.
  const cv::Mat1b occlusions = remove_speckles(closed(found.is_occluded, 1), 3);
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
    if (std::max(box.width, box.height) * found.spacing > widest_building * pitch.value) continue;
    const cv::Rect area = grown_within(box, margin, occlusions.size());

    const double roof = roof_of(grown(building(area), 1), area, scores);
    const cv::Mat1b outline = outline_of(building(area).clone(), found.has_strong_edge(area),
                                         scores.at(std::lround(roof))(area), scores[steps_below](area));
    cv::Mat(lowest(area) + roof * step).copyTo(found.inverse_depths(area), outline);
    settled(area).setTo(255, outline);
  }
  found.inverse_depths =
      filled_in(found.inverse_depths, cv::Mat(settled | (matched & ~grown(settled, easing_cells))));
}

}  // namespace tilewright
