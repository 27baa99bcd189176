#include "crop/relief/dense/label_filters.hpp"

#include <opencv2/imgproc.hpp>

#include "core/wide_vectors.hpp"
#include "crop/relief/dense/edge_votes.hpp"

namespace tilewright {
namespace {

/// Heights are in parts of a label.
struct FilterSettings {
  int least_roof_step = 6;
  int smoothing_radius = 2;  ///< In cells.
  int most_smoothed_step = 3;
};
constexpr FilterSettings filter_settings;

constexpr std::uint8_t no_label = 255;

/// For each cell, the lower of the nearest known cells above it and below it.
cv::Mat lowest_in_column(const cv::Mat1b& known_parts) {
  cv::Mat1b from_above = known_parts.clone();
  cv::Mat1b from_below = known_parts.clone();
  const auto carry = [](cv::Mat1b& parts, int row, int from) {
    std::transform(parts[row], parts[row] + parts.cols, parts[from], parts[row],
                   [](std::uint8_t own, std::uint8_t before) { return own == no_label ? before : own; });
  };
  for (int row = 1; row < known_parts.rows; ++row) carry(from_above, row, row - 1);
  for (int row = known_parts.rows - 2; row >= 0; --row) carry(from_below, row, row + 1);
  return cv::min(from_above, from_below);
}

/// Most untrusted cells are walls, or ground that a partner cannot see, so they take the lowest label around.
cv::Mat1b filled_from_background(const cv::Mat1b& parts, const cv::Mat1b& is_trusted) {
  const cv::Mat known_parts = parts | ~is_trusted;
  const cv::Mat in_row = lowest_in_column(cv::Mat(known_parts.t())).t();
  return cv::Mat(cv::min(in_row, lowest_in_column(known_parts)));
}

/// Widens each roof by a cell on its far side. The roof then carries its own edge along, which keeps that
/// straight where the cells' edges are stepped.
void widen_roofs(cv::Mat1b& parts, const cv::Mat1b& is_crisp, cv::Point outward) {
  cv::Mat1b kernel(3, 3, std::uint8_t{0});
  kernel(1, 1) = kernel(1 - outward.y, 1) = kernel(1, 1 - outward.x) = 1;
  cv::Mat wider;
  cv::dilate(parts, wider, kernel);
  wider.copyTo(parts, (wider - parts > filter_settings.least_roof_step) & is_crisp);
}

/// Adds how far each of `around` lies above `middle`, if they lie on one surface.
void add_if_near(const std::uint8_t* middle, const std::uint8_t* around, int count,
                 std::int8_t* __restrict sums, std::int8_t* __restrict counts) {
  const auto reach = static_cast<std::uint8_t>(filter_settings.most_smoothed_step);
  for (int x = 0; x < count; ++x) {
    const bool is_near = distance_between(around[x], middle[x]) <= reach;
    sums[x] =
        static_cast<std::int8_t>(sums[x] + (is_near ? static_cast<std::int8_t>(around[x] - middle[x]) : 0));
    counts[x] = static_cast<std::int8_t>(counts[x] + (is_near ? 1 : 0));
  }
}

/// Labels with the mean of each cell's neighbours, except across a step.
cv::Mat1f smoothed_labels(const cv::Mat1b& parts) {
  const int radius = filter_settings.smoothing_radius;
  cv::Mat1b padded;
  cv::copyMakeBorder(parts, padded, radius, radius, radius, radius, cv::BORDER_REPLICATE);
  cv::Mat1f labels(parts.size());
  cv::Mat_<std::int8_t> sums(2, parts.cols);
  with_wide_vectors([&, width = parts.cols] {
    for (int row = 0; row < parts.rows; ++row) {
      std::fill_n(sums[0], 2 * width, 0);
      for (int down = 0; down <= 2 * radius; ++down) {
        for (int across = 0; across <= 2 * radius; ++across)
          add_if_near(parts[row], padded[row + down] + across, width, sums[0], sums[1]);
      }
      const std::uint8_t* middle = parts[row];
      const std::int8_t* sum = sums[0];
      const std::int8_t* count = sums[1];
      float* __restrict out = labels[row];
      for (int x = 0; x < width; ++x)
        out[x] = (middle[x] + static_cast<float>(sum[x]) / count[x]) / parts_a_label;
    }
  });
  return labels;
}

}  // namespace

cv::Mat1f mended_labels(const cv::Mat1b& parts, const Confidence& confidence, const FeaturePlanes& own,
                        const Labels& labels, cv::Point outward) {
  cv::Mat1b mended = filled_from_background(parts, confidence.is_trusted);
  mended.setTo(labels.of_ground * parts_a_label, (mended == no_label) | ~confidence.is_matchable);
  mended = snapped_to_edges(mended, confidence.is_trusted, own);
  cv::medianBlur(mended, mended, 3);
  widen_roofs(mended, confidence.is_crisp, outward);
  return smoothed_labels(mended);
}

}  // namespace tilewright
