#pragma once

#include <opencv2/imgproc.hpp>
#include <optional>
#include <utility>

#include "core/statistics.hpp"

namespace tilewright {

/// Where a patch fits an area best, by normalised cross-correlation.
struct CorrelationPeak {
  cv::Mat1f scores;
  cv::Point whole;    ///< The patch's top left corner in the area.
  cv::Point2d exact;  ///< The same corner, to a fraction of a pixel.
  double score = 0;
};

/// Finds `patch` in `area`. Returns nullopt if the best score is under `least`, or lies at the area's edge,
/// beyond which there may be a better one.
inline std::optional<CorrelationPeak> find_peak(const cv::Mat& area, const cv::Mat& patch, double least) {
  if (area.cols < patch.cols + 2 || area.rows < patch.rows + 2) return std::nullopt;
  CorrelationPeak peak;
  cv::matchTemplate(area, patch, peak.scores, cv::TM_CCOEFF_NORMED);
  cv::minMaxLoc(peak.scores, nullptr, &peak.score, nullptr, &peak.whole);
  if (peak.score < least || !cv::Rect(1, 1, peak.scores.cols - 2, peak.scores.rows - 2).contains(peak.whole))
    return std::nullopt;
  const auto vertex = [&](cv::Point step) {
    return peak_offset<double>(peak.scores(peak.whole - step), peak.score, peak.scores(peak.whole + step));
  };
  peak.exact = cv::Point2d(peak.whole) + cv::Point2d(vertex({1, 0}), vertex({0, 1}));
  return peak;
}

/// The first and last place on the slopes of the peak at `peak`, within `lowest` to `highest`. A high score
/// beyond them is a second match, and not part of this one.
template <typename Index, typename Score>
std::pair<Index, Index> peak_extent(Index peak, Index lowest, Index highest, Score score) {
  Index first = peak;
  Index last = peak;
  while (first > lowest && score(first - 1) <= score(first)) --first;
  while (last < highest && score(last + 1) <= score(last)) ++last;
  return {first, last};
}

}  // namespace tilewright
