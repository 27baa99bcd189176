#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <utility>

namespace tilewright {

/// The normalised cross-correlation of `patch` with each place of `area` that holds it whole. Both are grey,
/// and the patch must not be flat.
cv::Mat1f correlation_scores(const cv::Mat& area, const cv::Mat& patch);

/// Where a patch fits an area best, by normalised cross-correlation.
struct CorrelationPeak {
  cv::Mat1f scores;
  cv::Point whole;    ///< The patch's top left corner in the area.
  cv::Point2d exact;  ///< The same corner, to a fraction of a pixel.
  double score = 0;
};

/// Finds `patch` in `area`. Returns nullopt if the best score is under `least`, or lies at the area's edge,
/// beyond which there may be a better one.
std::optional<CorrelationPeak> find_peak(const cv::Mat& area, const cv::Mat& patch, double least);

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
