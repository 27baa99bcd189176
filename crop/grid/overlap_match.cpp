#include "crop/grid/overlap_match.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/limits.hpp"
#include "core/statistics.hpp"
#include "crop/correlation.hpp"

namespace tilewright {
namespace {

/// The thresholds for matching whole overlaps. NCC is normalised cross-correlation.
struct OverlapSettings {
  int max_rows = 256;              ///< How many rows along the seam are compared.
  double min_ncc = 0.4;            ///< The least NCC of an overlap.
  double chance_deviations = 5;    ///< A small overlap must also be this far above chance.
  double max_required_ncc = 0.98;  ///< The most that the rule above may ask for.
  double max_ambiguity = 0.6;      ///< The most mismatch that it may leave, as a share of the next best's.
  double sharp_ncc = 0.75;         ///< Above this, there is no parallax.
  double exact_ncc = 1 - 1e-9;     ///< Above this, the pixels are the same and the width is whole.
  double min_contrast = 2;         ///< The standard deviation, in grey levels, of a textured edge.

  // For pictures that share one column or none, whose edges are compared with the columns beside them.
  double same_column_mismatch =
      0.2;                         ///< One column leaves under this share of the mismatch of adjacent ones.
  double abutting_share = 0.7;     ///< Abutting edges reach this share of the NCC of columns two apart.
  double abutting_deviations = 3;  ///< They are also this far above chance.
  double min_abutting_ncc = 0.2;   ///< They also beat unrelated columns by this.
};
constexpr OverlapSettings overlap_matching;

/// The gradient down each column, on a sample of rows. It drops the exposure, and does not blur one column
/// into the next.
cv::Mat1d changes_along_seam(const cv::Mat1b& picture) {
  const int places = picture.rows - 3;
  cv::Mat1d changes(std::min(places, overlap_matching.max_rows), picture.cols);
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
  const double chance = overlap_matching.chance_deviations / std::sqrt(static_cast<double>(best) * rows);
  if (best + 1 == scores.size() ||
      score < std::max(overlap_matching.min_ncc, std::min(chance, overlap_matching.max_required_ncc)) ||
      std::max(1 - score, 1e-4) > overlap_matching.max_ambiguity * (1 - rival_of(scores, best))) {
    return std::nullopt;
  }
  const double between =
      score > overlap_matching.exact_ncc ? 0 : peak_offset(scores[best - 1], score, scores[best + 1]);
  return Overlap{{static_cast<double>(best) + between}, score > overlap_matching.sharp_ncc, score};
}

double contrast_of(const cv::Mat1b& column) {
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(column, mean, spread);
  return spread[0];
}

/// Whether the levels change across the seam little more than beside it. This is for ground too smooth to
/// correlate.
bool levels_go_on(const cv::Mat1b& left, const cv::Mat1b& right) {
  const auto step_between = [](const cv::Mat1b& a, const cv::Mat1b& b) {
    return cv::norm(a, b, cv::NORM_L1) / a.rows;
  };
  const cv::Mat1b last = left.col(left.cols - 1);
  const double across = step_between(last, right.col(0));
  const double beside =
      (step_between(last, left.col(left.cols - 2)) + step_between(right.col(0), right.col(1))) / 2;
  return across <= 1.5 * beside + 0.3 &&
         contrast_of(last) > std::max(2 * overlap_matching.min_contrast, 2.5 * across);
}

}  // namespace

cv::Mat1b grey_of(const Image& picture, bool is_turned) {
  cv::Mat1b grey;
  cv::cvtColor(as_matrix(picture), grey, cv::COLOR_RGB2GRAY);
  return is_turned ? cv::Mat1b(grey.t()) : grey;
}

bool has_textured_seam(const cv::Mat1b& left, const cv::Mat1b& right) {
  return std::min(contrast_of(left.col(left.cols - 1)), contrast_of(right.col(0))) >=
         overlap_matching.min_contrast;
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

  // The two outermost columns are the same one, or adjacent, or unrelated. Columns within a picture show how
  // alike adjacent ones are.
  const auto alike_at = [&](int apart) {
    return (column_correlation(first, first.cols - 1, first.cols - 1 - apart) +
            column_correlation(second, 0, apart)) /
           2;
  };
  const double across = scores[1];
  const double unrelated = median(scores);
  if (best == 1 && across > overlap_matching.sharp_ncc &&
      1 - across < overlap_matching.same_column_mismatch * (1 - alike_at(1)) - 1e-9)
    return Overlap{{1}, true, across};
  const double enough = std::max({overlap_matching.abutting_share * (alike_at(2) - unrelated),
                                  overlap_matching.abutting_deviations / std::sqrt(1.0 * first.rows),
                                  overlap_matching.min_abutting_ncc});
  if ((best <= 2 && across - unrelated > enough) || levels_go_on(left, right))
    return Overlap{{0}, true, across};
  return std::nullopt;
}

}  // namespace tilewright
