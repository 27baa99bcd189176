#include "crop/pitch/patch_match.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/interpolation.hpp"
#include "core/limits.hpp"
#include "core/statistics.hpp"
#include "crop/correlation.hpp"
#include "crop/geometry.hpp"

namespace tilewright {
namespace {

/// The thresholds for matching one patch. NCC is normalised cross-correlation.
struct PatchSettings {
  int min_quartile_range = 3;       ///< The interquartile range, in grey levels, of a textured patch.
  double min_ncc = 0.7;             ///< The least NCC of a match.
  double max_ambiguity = 0.6;       ///< The most mismatch that it may leave, as a share of the next best's.
  double min_mismatch = 0.01;       ///< A floor, or rounding would tell two perfect matches apart.
  double max_scale_change = 0.08;   ///< Cameras on a slope see the same ground at scales this far apart.
  int max_iterations = 10;          ///< Of the subpixel refinement.
  double converged_pixels = 0.002;  ///< Refinement stops at a step this small.
  double max_refinement_pixels = 2.5;  ///< A match that refinement moves further is rejected.
  double outlier_levels = 4;           ///< Larger residuals, such as a cursor's, weigh less.
};
constexpr PatchSettings patch_matching;

/// The best whole-pixel place for a patch's top left corner, by normalised cross-correlation.
std::optional<cv::Point> find_only_peak(const cv::Mat1b& from, const cv::Rect& patch, const cv::Mat1b& to) {
  const double off_line = std::abs(patch.y + (patch.height - from.rows) / 2.0);
  const int slack = 1 + static_cast<int>(patch_matching.max_scale_change * off_line);
  const cv::Rect band =
      cv::Rect(0, patch.y - slack, to.cols, patch.height + 2 * slack) & cv::Rect({}, to.size());
  const cv::Mat1f scores = correlation_scores(to(band), from(patch));

  double best = 0;
  cv::Point peak;
  cv::minMaxLoc(scores, nullptr, &best, nullptr, &peak);
  if (best < patch_matching.min_ncc || peak.x == 0 || peak.x == scores.cols - 1) return std::nullopt;

  // The rival is the highest score beyond the peak's own slopes.
  cv::Mat1f along;
  cv::reduce(scores, along, 0, cv::REDUCE_MAX);
  const auto [first, last] = peak_extent(peak.x, 0, along.cols - 1, [&](int x) { return along(x); });
  along.colRange(first, last + 1) = -1;
  double rival = 0;
  cv::minMaxLoc(along, nullptr, &rival);
  if (std::max(1 - best, patch_matching.min_mismatch) > patch_matching.max_ambiguity * (1 - rival))
    return std::nullopt;
  return peak + band.tl();
}

/// The surroundings of a patch, for sampling levels and gradients. A slight blur makes bilinear interpolation
/// unbiased.
class BlurredPatch {
 public:
  BlurredPatch(const cv::Mat1b& picture, cv::Rect around) {
    const int margin = 6 + std::max(around.width, around.height) / 8;
    around = grown_within(around, margin, picture.size());
    corner_ = around.tl();
    picture(around).convertTo(values_, CV_32F);
    cv::GaussianBlur(values_, values_, {5, 5}, 0.8);
  }

  [[nodiscard]] double at(double x, double y) const {
    return bilinear<double, exact_mix>(Interval::around(x - corner_.x, values_.cols, Interval::short_of_last),
                                       Interval::around(y - corner_.y, values_.rows, Interval::short_of_last),
                                       [this](int column, int row) { return values_(row, column); });
  }
  [[nodiscard]] double slope_x(double x, double y) const { return at(x + 0.5, y) - at(x - 0.5, y); }
  [[nodiscard]] double slope_y(double x, double y) const { return at(x, y + 0.5) - at(x, y - 0.5); }

 private:
  cv::Mat1f values_;
  cv::Point corner_;
};

/// Refines a match to a fraction of a pixel by Gauss-Newton, and returns how far the patch's centre moves.
/// The patch may stretch and shear, as sloping ground does, and may change in exposure.
std::optional<PatchMove> refine(const cv::Mat1b& from, const cv::Rect& patch, const cv::Mat1b& to,
                                cv::Point found) {
  enum Unknown { move_x, stretch_x, shear, move_y, stretch_y, gain, offset, unknowns };
  using Vector = Eigen::Matrix<double, unknowns, 1>;
  using Matrix = Eigen::Matrix<double, unknowns, unknowns>;

  const BlurredPatch source(from, patch);
  const BlurredPatch target(to, {found, patch.size()});
  const double mean = cv::mean(from(patch))[0];
  Vector fit = Vector::Zero();
  fit[gain] = 1;
  fit[offset] = cv::mean(to({found, patch.size()}))[0];

  for (int round = 0; round < patch_matching.max_iterations; ++round) {
    Matrix normal = Matrix::Identity();  // Damps the unknowns that a narrow patch leaves open.
    Vector gradient = Vector::Zero();
    for (int row = 0; row < patch.height; ++row) {
      for (int column = 0; column < patch.width; ++column) {
        const double u = column - (patch.width - 1) / 2.0;
        const double v = row - (patch.height - 1) / 2.0;
        const double x = found.x + column + fit[move_x] + fit[stretch_x] * u + fit[shear] * v;
        const double y = found.y + row + fit[move_y] + fit[stretch_y] * v;
        const double expected = source.at(patch.x + column, patch.y + row) - mean;
        const double residual = fit[gain] * expected + fit[offset] - target.at(x, y);
        const double dx = target.slope_x(x, y);
        const double dy = target.slope_y(x, y);
        const Vector derivative{dx, dx * u, dx * v, dy, dy * v, -expected, -1.0};
        const double weight =
            1 / (1 + residual * residual / (patch_matching.outlier_levels * patch_matching.outlier_levels));
        normal.noalias() += weight * derivative * derivative.transpose();
        gradient += weight * residual * derivative;
      }
    }
    const Vector change = normal.ldlt().solve(gradient);
    fit += change;
    if (!(std::hypot(fit[move_x], fit[move_y]) < patch_matching.max_refinement_pixels)) return std::nullopt;
    if (std::abs(change[move_x]) < patch_matching.converged_pixels && round > 0) break;
  }
  return PatchMove{{patch.x - (found.x + fit[move_x])}, {found.y + fit[move_y] - patch.y}};
}

std::optional<PatchMove> follow_patch(const cv::Mat1b& from, const cv::Rect& patch, const cv::Mat1b& to) {
  if ((patch & cv::Rect({}, from.size())) != patch || !has_texture(from(patch))) return std::nullopt;
  const std::optional<cv::Point> found = find_only_peak(from, patch, to);
  // What stays in place is on the screen and not on the ground: a gizmo, a cursor, a readout.
  if (!found || patch.x - found->x < limits::smallest_tile) return std::nullopt;
  return refine(from, patch, to, *found);
}

}  // namespace

bool has_texture(const cv::Mat1b& patch) {
  cv::Mat1b smooth;
  cv::blur(patch, smooth, {3, 3});
  const std::vector<std::uint8_t> levels(smooth.begin(), smooth.end());
  return quantile(levels, 0.75) - quantile(levels, 0.25) >= patch_matching.min_quartile_range;
}

std::optional<Pixels> match_patch(const cv::Mat1b& from, const cv::Rect& patch, const cv::Mat1b& to) {
  const std::optional<PatchMove> moved = follow_patch(from, patch, to);
  return moved ? std::optional(moved->disparity) : std::nullopt;
}

std::optional<PatchMove> match_patch_near(const cv::Mat1b& from, const cv::Rect& patch, const cv::Mat1b& to,
                                          Pixels expected, int reach) {
  const int start = std::max(0, patch.x - static_cast<int>(expected.value) - reach);
  const int end = std::min(to.cols, start + patch.width + 2 * reach);
  if (end - start < patch.width) return std::nullopt;
  std::optional<PatchMove> moved = follow_patch(from, patch, to.colRange(start, end));
  if (moved) moved->disparity.value -= start;
  return moved;
}

}  // namespace tilewright
