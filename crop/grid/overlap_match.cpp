#include "crop/grid/overlap_match.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/limits.hpp"
#include "core/statistics.hpp"
#include "crop/correlation_peak.hpp"

namespace tilewright {
namespace {

constexpr int max_sampled_rows = 256;
constexpr double min_overlap_score = 0.4;
constexpr double sharp_score = 0.75;
constexpr double exact_score = 1 - 1e-9;
/// The best overlap must leave at most this share of the mismatch that the next best leaves.
constexpr double max_rival_share = 0.6;
constexpr double min_seam_contrast = 2;  // Grey levels.

/// How the grey changes down each column, on a sample of rows. Exposure drops out, and columns stay apart.
cv::Mat1d changes_along_seam(const cv::Mat1b& picture) {
  const int places = picture.rows - 3;
  cv::Mat1d changes(std::min(places, max_sampled_rows), picture.cols);
  for (int i = 0; i < changes.rows; ++i) {
    const int y = static_cast<int>(std::int64_t{i} * places / changes.rows);
    for (int x = 0; x < picture.cols; ++x)
      changes(i, x) = picture(y, x) + picture(y + 1, x) - picture(y + 2, x) - picture(y + 3, x);
  }
  return changes;
}

double column_correlation(const cv::Mat1d& changes, int a, int b) {
  return changes.col(a).dot(changes.col(b)) / (cv::norm(changes.col(a)) * cv::norm(changes.col(b)) + 1e-12);
}

/// The normalised cross-correlation of each overlap, by its width. The first is unused.
std::vector<double> overlap_scores(const cv::Mat1d& left, const cv::Mat1d& right) {
  const int length = cv::getOptimalDFTSize(left.cols + right.cols);
  const auto spectrum_of = [&](const cv::Mat1d& changes) {
    cv::Mat1d padded;
    cv::copyMakeBorder(changes, padded, 0, 0, 0, length - changes.cols, cv::BORDER_CONSTANT, 0);
    cv::dft(padded, padded, cv::DFT_ROWS);
    return padded;
  };
  cv::Mat1d products;
  cv::mulSpectrums(spectrum_of(left), spectrum_of(right), products, cv::DFT_ROWS, /*conjB=*/true);
  cv::reduce(products, products, 0, cv::REDUCE_SUM);
  cv::idft(products, products, cv::DFT_ROWS | cv::DFT_SCALE);

  std::vector<double> scores{0};
  double left_energy = 0;
  double right_energy = 0;
  for (int width = 1; width <= std::min(left.cols - limits::smallest_tile + 1, right.cols); ++width) {
    left_energy += cv::norm(left.col(left.cols - width), cv::NORM_L2SQR);
    right_energy += cv::norm(right.col(width - 1), cv::NORM_L2SQR);
    // The sums are whole numbers, so rounding removes the transform's error.
    scores.push_back(std::round(products(left.cols - width)) /
                     std::max(1.0, std::sqrt(left_energy * right_energy)));
  }
  return scores;
}

/// The highest score beyond the slopes of the peak at `best`.
double rival_of(const std::vector<double>& scores, std::size_t best) {
  const auto [first, last] =
      peak_extent<std::size_t>(best, 1, scores.size() - 1, [&](std::size_t width) { return scores[width]; });
  double rival = 0;
  for (std::size_t width = 1; width < scores.size(); ++width) {
    if (width < first || width > last) rival = std::max(rival, scores[width]);
  }
  return rival;
}

std::optional<Overlap> clear_peak(const std::vector<double>& scores, std::size_t best, int rows) {
  const double score = scores[best];
  const double chance = 5 / std::sqrt(static_cast<double>(best) * rows);
  if (best + 1 == scores.size() || score < std::max(min_overlap_score, std::min(chance, 0.98)) ||
      std::max(1 - score, 1e-4) > max_rival_share * (1 - rival_of(scores, best))) {
    return std::nullopt;
  }
  const double between = score > exact_score ? 0 : peak_offset(scores[best - 1], score, scores[best + 1]);
  return Overlap{{static_cast<double>(best) + between}, score > sharp_score, score};
}

double contrast_of(const cv::Mat1b& column) {
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(column, mean, spread);
  return spread[0];
}

/// For ground too smooth to correlate: the levels step across the seam no more than beside it.
bool levels_go_on(const cv::Mat1b& left, const cv::Mat1b& right) {
  const auto step_between = [](const cv::Mat1b& a, const cv::Mat1b& b) {
    return cv::norm(a, b, cv::NORM_L1) / a.rows;
  };
  const cv::Mat1b last = left.col(left.cols - 1);
  const double across = step_between(last, right.col(0));
  const double beside =
      (step_between(last, left.col(left.cols - 2)) + step_between(right.col(0), right.col(1))) / 2;
  return across <= 1.5 * beside + 0.3 && contrast_of(last) > std::max(2 * min_seam_contrast, 2.5 * across);
}

}  // namespace

cv::Mat1b grey_of(const Image& picture, bool is_turned) {
  cv::Mat1b grey;
  cv::cvtColor(as_matrix(picture), grey, cv::COLOR_RGB2GRAY);
  return is_turned ? cv::Mat1b(grey.t()) : grey;
}

bool has_textured_seam(const cv::Mat1b& left, const cv::Mat1b& right) {
  return std::min(contrast_of(left.col(left.cols - 1)), contrast_of(right.col(0))) >= min_seam_contrast;
}

std::optional<Overlap> match_overlap(const cv::Mat1b& left, const cv::Mat1b& right) {
  if (left.rows != right.rows || std::min(left.rows, left.cols) < limits::smallest_tile || right.cols < 3)
    return std::nullopt;
  const cv::Mat1d first = changes_along_seam(left);
  const cv::Mat1d second = changes_along_seam(right);
  const std::vector<double> scores = overlap_scores(first, second);
  const auto best = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
  if (best > 1) {
    if (const std::optional<Overlap> peak = clear_peak(scores, best, first.rows)) return peak;
  }

  // The two outermost columns are the same one, or neighbours, or strangers. Columns within a picture show
  // how alike neighbours are.
  const auto alike_at = [&](int apart) {
    return (column_correlation(first, first.cols - 1, first.cols - 1 - apart) +
            column_correlation(second, 0, apart)) /
           2;
  };
  const double across = scores[1];
  const double unrelated = median(scores);
  if (best == 1 && across > sharp_score && 1 - across < 0.2 * (1 - alike_at(1)) - 1e-9)
    return Overlap{{1}, true, across};
  const double enough = std::max({0.7 * (alike_at(2) - unrelated), 3 / std::sqrt(1.0 * first.rows), 0.2});
  if ((best <= 2 && across - unrelated > enough) || levels_go_on(left, right))
    return Overlap{{0}, true, across};
  return std::nullopt;
}

}  // namespace tilewright
