#include "crop/relief/pair_match.hpp"

#include <opencv2/imgproc.hpp>

#include "crop/relief/fields.hpp"
#include "crop/relief/window_match.hpp"

namespace tilewright {
namespace {

constexpr double most_rise = 0.3;
/// Waves reach a high score by chance only in the finest level's small windows, so that level alone is never
/// trusted.
constexpr float least_score = 0.62F;
constexpr int least_patch_cells = 24;

/// Where `area` lies in the coarsest level, in whole cells.
cv::Rect coarsest_part(const Detail& coarsest, const cv::Rect2d& area) {
  const cv::Point2d corner = (area.tl() - coarsest.first) / coarsest.spacing;
  const auto values = [&](double length) {
    return cell_side * cvCeil(length / coarsest.spacing / cell_side);
  };
  const cv::Size size(values(area.width), values(area.height));
  return {cv::Point(corner + cv::Point2d(area.size() / coarsest.spacing - cv::Size2d(size)) / 2), size};
}

/// Goes from coarse to fine. A level changes only the cells that it is sure of, so swaying trees keep what a
/// coarser level found.
class PairMatch {
 public:
  PairMatch(const DetailPyramid& own, const cv::Rect2d& area, const DetailPyramid& partner, Pixels pitch,
            int stride)
      : own_(own),
        partner_(partner),
        part_(coarsest_part(own.back(), area)),
        stride_(stride),
        baseline_{pitch.value * stride, 0} {}

  std::optional<InverseDepthMap> run() {
    enter(own_.size() - 1);
    guess_rise();
    enter(own_.size() < 2 ? 0 : own_.size() - 2);
    if (!search_everywhere()) return std::nullopt;
    for (int round = 0; round < 2; ++round) {
      search_nearby(3, /*may_trust_more=*/true);
      refine_rise(residuals());
    }
    while (level_ > 0) {
      descend();
      search_nearby(level_ > 0 ? 3 : 2, /*may_trust_more=*/level_ > 0);
      if (level_ > 0) refine_rise(residuals());
    }
    const Residuals rough = residuals();
    polish(rough);
    refine_rise(rough);
    const Residuals fine = residuals();
    const cv::Mat1f weights = polish(fine);
    refine_rise(fine);
    return result(weights, fine);
  }

 private:
  void enter(std::size_t level) {
    level_ = level;
    const int factor = 1 << (own_.size() - 1 - level);
    patch_ = own_[level].cut({part_.tl() * factor, part_.size() * factor});
  }

  void descend() {
    enter(level_ - 1);
    cv::resize(scales_, scales_, cells());
    cv::resize(trusted_, trusted_, cells(), 0, 0, cv::INTER_NEAREST);
  }

  [[nodiscard]] cv::Size cells() const { return patch_.values.size() / cell_side; }
  /// The change of scale that moves a match one value to the right.
  [[nodiscard]] double scale_for_shift() const { return -patch_.spacing / baseline_.length; }
  [[nodiscard]] cv::Point2d centre_of(int row, int column) const {
    return patch_.first + (cv::Point2d(column, row) * cell_side + cv::Point2d(1.5, 1.5)) * patch_.spacing;
  }
  [[nodiscard]] double partner_x(int row, int column) const {
    const double scale = scales_(row, column);
    return (centre_of(row, column).x - baseline_.length * scale) / (1 + baseline_.rise * scale);
  }

  [[nodiscard]] ShiftScores scores_within(int reach) const {
    return {patch_.values, warped_onto(patch_, partner_[level_], scales_, baseline_, reach)};
  }

  ShiftScores scores_at_any_scale() {
    scales_ = cv::Mat1f(cells(), static_cast<float>((least_scale + most_scale) / 2));
    return scores_within(cvCeil((most_scale - least_scale) / 2 / std::abs(scale_for_shift())));
  }

  [[nodiscard]] Residuals residuals() const {
    return {patch_.values, warped_onto(patch_, partner_[level_], scales_, baseline_), trusted_};
  }

  /// Only the right rise brings the rows of the two pictures into line.
  void guess_rise() {
    const double top = patch_.first.y / patch_.spacing;
    const double step = 0.8 / std::max(std::abs(top), std::abs(top + patch_.values.rows));
    std::pair<double, double> best{-1, 0};
    for (int turn = 0; turn <= 2 * static_cast<int>(most_rise / step); ++turn) {
      const int steps = (turn + 1) / 2;
      baseline_.rise = (turn % 2 == 0 ? steps : -steps) * step;
      cv::Mat1f sure(cv::max(scores_at_any_scale().best() - 0.5, 0));
      // On a near tie the smaller rise stays, as it should where only a corner has texture.
      if (const double fit = sure.dot(sure); fit > best.first * 1.03) best = {fit, baseline_.rise};
    }
    baseline_.rise = best.second;
  }

  bool search_everywhere() {
    const ShiftScores scores = scores_at_any_scale();
    const cv::Mat1f shifts = scores.shifts();
    trusted_ = reject_outliers(shifts, cv::Mat(scores.over(least_score) & scores.unique_both_ways()), 1);
    if (cv::countNonZero(trusted_) == 0) return false;
    scales_ = filled_in(cv::Mat(scales_ + shifts * scale_for_shift()), trusted_);
    cv::medianBlur(scales_, scales_, 3);
    return true;
  }

  void search_nearby(int reach, bool may_trust_more) {
    const ShiftScores scores = scores_within(reach);
    // A shift is the mean error over a window, so it goes with the window's mean scale.
    cv::Mat1f found;
    cv::blur(scales_, found, {3, 3}, {-1, -1}, cv::BORDER_REPLICATE);
    found += scores.shifts() * scale_for_shift();
    cv::Mat1b sure =
        reject_outliers(found, scores.over(least_score), static_cast<float>(std::abs(scale_for_shift())));
    if (may_trust_more) trusted_ = without_specks(cv::Mat(sure | trusted_), least_patch_cells) | trusted_;
    found.copyTo(scales_, sure & trusted_);
    scales_ = filled_in(scales_, trusted_);
    cv::medianBlur(scales_, scales_, 3);
  }

  /// One over the variance of what is unexplained around each trusted cell.
  [[nodiscard]] cv::Mat1f sureness(const Residuals& left) const {
    constexpr double least_variance = 0.3;
    cv::Mat1f sureness(
        1 / (window_sums(left.ee) / (window_side * window_side * cell_side * cell_side) + least_variance));
    sureness.setTo(0, ~trusted_);
    return sureness;
  }

  /// Least squares on how far the rows are out of line, with each window free to move along its row.
  void refine_rise(const Residuals& left) {
    constexpr double level_cameras = 2e4;  // The pull towards no rise, for where little is matched.
    const cv::Mat1f weights = sureness(left);
    const auto [xx, xy, yy, xe, ye] =
        std::array{window_sums(left.xx), window_sums(left.xy), window_sums(left.yy), window_sums(left.xe),
                   window_sums(left.ye)};
    double information = level_cameras;
    double pull = -level_cameras * baseline_.rise;
    for (int row = 0; row < weights.rows; ++row) {
      for (int column = 0; column < weights.cols; ++column) {
        const double scale = scales_(row, column);
        const double lever =
            -centre_of(row, column).y / patch_.spacing * scale / (1 + baseline_.rise * scale);
        const double along = xy(row, column) / (xx(row, column) + 1);
        information += weights(row, column) * lever * lever * (yy(row, column) - along * xy(row, column));
        pull += weights(row, column) * lever * (ye(row, column) - along * xe(row, column));
      }
    }
    change_rise(std::clamp(baseline_.rise + pull / information, -most_rise, most_rise));
  }

  /// Each cell keeps its match, and so gets another scale.
  void change_rise(double rise) {
    for (int row = 0; row < scales_.rows; ++row) {
      for (int column = 0; column < scales_.cols; ++column) {
        const double x = partner_x(row, column);
        const double scale = (centre_of(row, column).x - x) / (baseline_.length + rise * x);
        scales_(row, column) = static_cast<float>(std::clamp(scale, least_scale / 2, most_scale * 2));
      }
    }
    baseline_.rise = rise;
  }

  /// A step of Lucas and Kanade. Cells with little detail lean on a wider window. Returns each cell's weight.
  cv::Mat1f polish(const Residuals& left) {
    constexpr double leaning = 6;
    const cv::Mat1f weights(left.xx.mul(sureness(left)));
    const cv::Mat1f shifts(cv::max(cv::min(left.xe / (left.xx + 1e-3), 1.5), -1.5));
    const cv::Mat1f weighted(weights.mul(scales_ + shifts * scale_for_shift()));
    cv::Mat1f sums;
    cv::Mat1f total;
    for (const int side : {7, 3}) {
      cv::GaussianBlur(weighted, sums, {side, side}, 0);
      cv::GaussianBlur(weights, total, {side, side}, 0);
      scales_ = (sums + leaning * scales_) / (total + leaning);
    }
    total += 0.01;
    total.setTo(0, ~trusted_);
    return total;
  }

  [[nodiscard]] InverseDepthMap result(const cv::Mat1f& weights, const Residuals& left) const {
    constexpr double values = cell_side * cell_side;
    constexpr double bold_level = 5;
    constexpr double broken_level = 4;
    constexpr double broken_share = 0.3;
    const cv::Mat1b is_seen = seen_cells();
    cv::Mat1b well_seen;
    cv::erode(is_seen, well_seen, cv::Mat(), {-1, -1}, 2);
    const cv::Mat1f unexplained = window_sums(left.ee);
    const cv::Mat1b is_occluded((left.ee > values * broken_level * broken_level) &
                                (unexplained > broken_share * window_sums(left.energy)) & well_seen &
                                trusted_);
    const cv::Point2d to_middle = cv::Point2d(1, 1) * ((cell_side - 1) / 2.0 * patch_.spacing);
    return {scales_,
            weights,
            is_seen,
            cv::Mat(left.energy > values * bold_level * bold_level),
            is_occluded,
            {probe()},
            patch_.first + to_middle,
            cell_side * patch_.spacing};
  }

  [[nodiscard]] CostVolumeSampler probe() const {
    return [patch = patch_, partner = partner_.front(), baseline = baseline_, stride = stride_](
               const cv::Mat1f& scales, int steps) {
      const int reach = (steps + 1) / 2 * std::abs(stride);
      const cv::Mat1f middle(scales + reach * patch.spacing / std::abs(baseline.length));
      const ShiftScores scores(patch.values, warped_onto(patch, partner, middle, baseline, reach));
      std::vector<cv::Mat1f> found;
      for (int step = 0; step <= steps; ++step)
        found.push_back(scores.at((stride > 0 ? reach : -reach) - step * stride));
      return found;
    };
  }

  [[nodiscard]] cv::Mat1b seen_cells() const {
    const Detail& partner = partner_.front();
    const double right = partner.first.x + partner.values.cols * partner.spacing;
    cv::Mat1b seen(cells());
    for (int row = 0; row < seen.rows; ++row) {
      for (int column = 0; column < seen.cols; ++column) {
        const double x = partner_x(row, column);
        seen(row, column) = x > partner.first.x && x < right ? 255 : 0;
      }
    }
    return seen;
  }

  const DetailPyramid& own_;
  const DetailPyramid& partner_;
  cv::Rect part_;
  int stride_;
  Baseline baseline_;
  std::size_t level_ = 0;
  Detail patch_;
  cv::Mat1f scales_;
  cv::Mat1b trusted_;
};

}  // namespace

InverseDepthMap InverseDepthMap::transposed() const {
  const auto turned = [](const cv::Mat& cells) { return cv::Mat(cells.t()); };
  InverseDepthMap other{
      turned(scales),     turned(weights), turned(is_seen), turned(has_strong_edge), turned(is_occluded), {},
      {first.y, first.x}, spacing};
  for (const CostVolumeSampler& probe : probes) {
    other.probes.emplace_back([probe, turned](const cv::Mat1f& around, int steps) {
      std::vector<cv::Mat1f> scores = probe(turned(around), steps);
      std::ranges::transform(scores, scores.begin(), turned);
      return scores;
    });
  }
  return other;
}

std::optional<InverseDepthMap> match_pair(const DetailPyramid& own, const cv::Rect2d& area,
                                          const DetailPyramid& partner, Pixels pitch, int stride) {
  return PairMatch(own, area, partner, pitch, stride).run();
}

}  // namespace tilewright
