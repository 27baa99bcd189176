#include "crop/correlation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <span>
#include <vector>

#include "core/statistics.hpp"
#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

/// OpenCV always correlates by Fourier transforms, which cost about this many products for each pixel of the
/// area. Most of our patches are small, or are looked for along a line, and need far fewer.
constexpr std::size_t products_a_transformed_pixel = 400;
/// So many sums stay in the processor's registers.
constexpr std::size_t places_at_once = 64;
/// A place with a lower variance, in squared levels, is flat.
constexpr double least_variance = 1e-4;

/// The sums of products with `patch`, at `places` consecutive places of an area whose rows lie end to end.
std::vector<float> products_with(const cv::Mat1f& patch, const float* area, int area_width,
                                 std::size_t places) {
  std::vector<float> products(places + places_at_once);
  with_wide_vectors([&] {
    for (std::size_t first = 0; first < places; first += places_at_once) {
      std::array<float, places_at_once> sums{};
      for (int row = 0; row < patch.rows; ++row) {
        const float* levels = area + first + std::ptrdiff_t{row} * area_width;
        for (const float weight : std::span(patch[row], static_cast<std::size_t>(patch.cols))) {
          for (std::size_t i = 0; i < places_at_once; ++i) sums[i] += weight * levels[i];
          ++levels;
        }
      }
      std::ranges::copy(sums, &products[first]);
    }
  });
  return products;
}

/// Turns sums of products with a patch whose mean is 0 into scores.
cv::Mat1f normalised(const cv::Mat1f& products, const cv::Mat1f& area, const cv::Mat1f& patch) {
  cv::Mat1d sums;
  cv::Mat1d squares;
  cv::integral(area, sums, squares, CV_64F, CV_64F);
  const auto count = static_cast<double>(patch.total());
  const double patch_squares = patch.dot(patch);
  cv::Mat1f scores(products.size());
  for (int y = 0; y < scores.rows; ++y) {
    for (int x = 0; x < scores.cols; ++x) {
      const auto under_patch = [&](const cv::Mat1d& table) {
        return table(y + patch.rows, x + patch.cols) - table(y + patch.rows, x) - table(y, x + patch.cols) +
               table(y, x);
      };
      const double sum = under_patch(sums);
      const double scatter = under_patch(squares) - sum * sum / count;
      const bool is_flat = std::min(scatter, patch_squares) < least_variance * count;
      scores(y, x) = is_flat ? 0
                             : static_cast<float>(std::clamp(
                                   products(y, x) / std::sqrt(scatter * patch_squares), -1.0, 1.0));
    }
  }
  return scores;
}

}  // namespace

cv::Mat1f correlation_scores(const cv::Mat& area, const cv::Mat& patch) {
  const cv::Size size = area.size() - patch.size() + cv::Size(1, 1);
  const auto places = static_cast<std::size_t>((size.height - 1) * area.cols + size.width);
  if (places * patch.total() > products_a_transformed_pixel * area.total()) {
    cv::Mat1f scores;
    cv::matchTemplate(area, patch, scores, cv::TM_CCOEFF_NORMED);
    return scores;
  }
  const double mean = cv::mean(patch)[0];
  cv::Mat1f weights;
  patch.convertTo(weights, CV_32F, 1, -mean);
  std::vector<float> padded(area.total() + places_at_once);
  cv::Mat1f levels(area.rows, area.cols, padded.data());
  area.convertTo(levels, CV_32F, 1, -mean);
  std::vector<float> products = products_with(weights, padded.data(), area.cols, places);
  return normalised({size.height, size.width, products.data(), levels.step}, levels, weights);
}

std::optional<CorrelationPeak> find_peak(const cv::Mat& area, const cv::Mat& patch, double least) {
  if (area.cols < patch.cols + 2 || area.rows < patch.rows + 2) return std::nullopt;
  CorrelationPeak peak{correlation_scores(area, patch)};
  cv::minMaxLoc(peak.scores, nullptr, &peak.score, nullptr, &peak.whole);
  if (peak.score < least || !cv::Rect(1, 1, peak.scores.cols - 2, peak.scores.rows - 2).contains(peak.whole))
    return std::nullopt;
  const auto vertex = [&](cv::Point step) {
    return peak_offset<double>(peak.scores(peak.whole - step), peak.score, peak.scores(peak.whole + step));
  };
  peak.exact = cv::Point2d(peak.whole) + cv::Point2d(vertex({1, 0}), vertex({0, 1}));
  return peak;
}

}  // namespace tilewright
