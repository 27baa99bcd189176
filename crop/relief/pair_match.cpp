#include "crop/relief/pair_match.hpp"

#include <opencv2/imgproc.hpp>

#include "crop/relief/fields.hpp"
#include "crop/relief/window_match.hpp"

namespace tilewright {
namespace {

/// The thresholds of coarse-to-fine stereo matching. Disparities are in values of the current pyramid level,
/// and NCC is normalised cross-correlation.
struct StereoSettings {
  /// The least NCC of a match. Waves reach it by chance only in the finest level's small windows, so that
  /// level never adds valid cells.
  float min_ncc = 0.62F;
  int min_region_cells = 24;           ///< Smaller regions of matches are speckles.
  int search_radius = 3;               ///< The disparities tried on each side of the estimate.
  int finest_search_radius = 2;        ///< The same at the finest level.
  double max_subpixel_step = 1.5;      ///< The most disparity that one Lucas-Kanade step may add.
  double smoothness_weight = 6;        ///< Cells with less weight than this follow their surroundings.
  double min_residual_variance = 0.3;  ///< In squared grey levels. It bounds a cell's confidence.

  double max_rise = 0.3;           ///< The greatest Baseline::rise, up or down.
  double rise_step_rows = 0.8;     ///< Rises are tried this many rows apart at the patch's far edge.
  double rise_vote_ncc = 0.5;      ///< Only the NCC above this counts towards a rise.
  double rise_advantage = 1.03;    ///< A larger rise must fit this many times better than a smaller one.
  double rise_prior_weight = 2e4;  ///< Draws the rise towards 0 where little is matched.

  double strong_edge_level = 5;  ///< The RMS detail, in grey levels, of a cell with a strong edge.
  double occlusion_level = 4;    ///< The RMS residual, in grey levels, above which a cell may be occluded.
  double occlusion_share = 0.3;  ///< The share of its window's energy that must also be unexplained.
};
constexpr StereoSettings stereo;

/// Where `area` lies in the coarsest level, in whole cells.
cv::Rect coarsest_part(const Detail& coarsest, const cv::Rect2d& area) {
  const cv::Point2d corner = (area.tl() - coarsest.first) / coarsest.spacing;
  const auto values = [&](double length) {
    return cell_side * cvCeil(length / coarsest.spacing / cell_side);
  };
  const cv::Size size(values(area.width), values(area.height));
  return {cv::Point(corner + cv::Point2d(area.size() / coarsest.spacing - cv::Size2d(size)) / 2), size};
}

/// Matches one pair from coarse to fine. A level changes only the cells that it matches well, so swaying
/// trees keep what a coarser level found.
class PairMatch {
 public:
  PairMatch(const DetailPyramid& own, const cv::Rect2d& area, const DetailPyramid& partner, Pixels pitch,
            int baseline_steps)
      : own_(own),
        partner_(partner),
        part_(coarsest_part(own.back(), area)),
        baseline_steps_(baseline_steps),
        baseline_{pitch.value * baseline_steps, 0} {}

  std::optional<InverseDepthMap> run() {
    enter(own_.size() - 1);
    guess_rise();
    enter(own_.size() < 2 ? 0 : own_.size() - 2);
    if (!search_everywhere()) return std::nullopt;
    for (int round = 0; round < 2; ++round) {
      search_nearby(stereo.search_radius, /*may_add_cells=*/true);
      refine_rise(residuals());
    }
    while (level_ > 0) {
      descend();
      search_nearby(level_ > 0 ? stereo.search_radius : stereo.finest_search_radius,
                    /*may_add_cells=*/level_ > 0);
      if (level_ > 0) refine_rise(residuals());
    }
    const Residuals rough = residuals();
    refine_subpixel(rough);
    refine_rise(rough);
    const Residuals fine = residuals();
    const cv::Mat1f weights = refine_subpixel(fine);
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
    cv::resize(inverse_depths_, inverse_depths_, cells());
    cv::resize(valid_, valid_, cells(), 0, 0, cv::INTER_NEAREST);
  }

  [[nodiscard]] cv::Size cells() const { return patch_.values.size() / cell_side; }
  /// The change of inverse depth that moves a match one value to the right.
  [[nodiscard]] double inverse_depth_per_disparity() const { return -patch_.spacing / baseline_.length; }
  [[nodiscard]] ShotPoint centre_of(int row, int column) const {
    return patch_.first + (cv::Point2d(column, row) * cell_side + cv::Point2d(1.5, 1.5)) * patch_.spacing;
  }
  [[nodiscard]] double partner_x(int row, int column) const {
    const double inverse_depth = inverse_depths_(row, column);
    return (centre_of(row, column).x - baseline_.length * inverse_depth) /
           (1 + baseline_.rise * inverse_depth);
  }

  [[nodiscard]] CostVolume scores_within(int reach) const {
    return {patch_.values, warped_onto(patch_, partner_[level_], inverse_depths_, baseline_, reach)};
  }

  CostVolume scores_at_any_depth() {
    inverse_depths_ = cv::Mat1f(cells(), static_cast<float>((min_inverse_depth + max_inverse_depth) / 2));
    return scores_within(
        cvCeil((max_inverse_depth - min_inverse_depth) / 2 / std::abs(inverse_depth_per_disparity())));
  }

  [[nodiscard]] Residuals residuals() const {
    return {patch_.values, warped_onto(patch_, partner_[level_], inverse_depths_, baseline_), valid_};
  }

  /// Tries each rise in turn, since only the right one brings the rows of the two pictures into line.
  void guess_rise() {
    const double top = patch_.first.y / patch_.spacing;
    const double step = stereo.rise_step_rows / std::max(std::abs(top), std::abs(top + patch_.values.rows));
    std::pair<double, double> best{-1, 0};
    for (int turn = 0; turn <= 2 * static_cast<int>(stereo.max_rise / step); ++turn) {
      const int steps = (turn + 1) / 2;
      baseline_.rise = (turn % 2 == 0 ? steps : -steps) * step;
      cv::Mat1f confident(cv::max(scores_at_any_depth().best() - stereo.rise_vote_ncc, 0));
      // On a near tie the smaller rise stays, as it should where only a corner has texture.
      if (const double fit = confident.dot(confident); fit > best.first * stereo.rise_advantage)
        best = {fit, baseline_.rise};
    }
    baseline_.rise = best.second;
  }

  bool search_everywhere() {
    const CostVolume scores = scores_at_any_depth();
    const cv::Mat1f disparities = scores.disparities();
    valid_ = reject_outliers(disparities,
                             cv::Mat(scores.over(stereo.min_ncc) & scores.left_right_consistent()), 1);
    if (cv::countNonZero(valid_) == 0) return false;
    inverse_depths_ =
        filled_in(cv::Mat(inverse_depths_ + disparities * inverse_depth_per_disparity()), valid_);
    cv::medianBlur(inverse_depths_, inverse_depths_, 3);
    return true;
  }

  void search_nearby(int reach, bool may_add_cells) {
    const CostVolume scores = scores_within(reach);
    // A disparity is the mean error over a window, so it is added to the window's mean inverse depth.
    cv::Mat1f found;
    cv::blur(inverse_depths_, found, {3, 3}, {-1, -1}, cv::BORDER_REPLICATE);
    found += scores.disparities() * inverse_depth_per_disparity();
    cv::Mat1b confident = reject_outliers(found, scores.over(stereo.min_ncc),
                                          static_cast<float>(std::abs(inverse_depth_per_disparity())));
    if (may_add_cells)
      valid_ = remove_speckles(cv::Mat(confident | valid_), stereo.min_region_cells) | valid_;
    found.copyTo(inverse_depths_, confident & valid_);
    inverse_depths_ = filled_in(inverse_depths_, valid_);
    cv::medianBlur(inverse_depths_, inverse_depths_, 3);
  }

  /// The inverse variance of the residual around each valid cell, and 0 at the others.
  [[nodiscard]] cv::Mat1f confidence(const Residuals& residual) const {
    cv::Mat1f confidence(1 / (window_sums(residual.ee) / (window_side * window_side * cell_side * cell_side) +
                              stereo.min_residual_variance));
    confidence.setTo(0, ~valid_);
    return confidence;
  }

  /// Fits the rise by least squares to the vertical misalignment, with each window free to move along its
  /// row.
  void refine_rise(const Residuals& residual) {
    const cv::Mat1f weights = confidence(residual);
    const auto [xx, xy, yy, xe, ye] =
        std::array{window_sums(residual.xx), window_sums(residual.xy), window_sums(residual.yy),
                   window_sums(residual.xe), window_sums(residual.ye)};
    double information = stereo.rise_prior_weight;
    double right_side = -stereo.rise_prior_weight * baseline_.rise;
    for (int row = 0; row < weights.rows; ++row) {
      for (int column = 0; column < weights.cols; ++column) {
        const double inverse_depth = inverse_depths_(row, column);
        const double lever =
            -centre_of(row, column).y / patch_.spacing * inverse_depth / (1 + baseline_.rise * inverse_depth);
        const double along = xy(row, column) / (xx(row, column) + 1);
        information += weights(row, column) * lever * lever * (yy(row, column) - along * xy(row, column));
        right_side += weights(row, column) * lever * (ye(row, column) - along * xe(row, column));
      }
    }
    change_rise(std::clamp(baseline_.rise + right_side / information, -stereo.max_rise, stereo.max_rise));
  }

  /// Sets a new rise. Each cell keeps its match, and so gets another inverse depth.
  void change_rise(double rise) {
    for (int row = 0; row < inverse_depths_.rows; ++row) {
      for (int column = 0; column < inverse_depths_.cols; ++column) {
        const double x = partner_x(row, column);
        const double inverse_depth = (centre_of(row, column).x - x) / (baseline_.length + rise * x);
        inverse_depths_(row, column) =
            static_cast<float>(std::clamp(inverse_depth, min_inverse_depth / 2, max_inverse_depth * 2));
      }
    }
    baseline_.rise = rise;
  }

  /// Takes one Lucas-Kanade step, in which cells with little detail follow a wider window. Returns each
  /// cell's weight.
  cv::Mat1f refine_subpixel(const Residuals& residual) {
    const cv::Mat1f weights(residual.xx.mul(confidence(residual)));
    const cv::Mat1f disparities(cv::max(cv::min(residual.xe / (residual.xx + 1e-3), stereo.max_subpixel_step),
                                        -stereo.max_subpixel_step));
    const cv::Mat1f weighted(weights.mul(inverse_depths_ + disparities * inverse_depth_per_disparity()));
    cv::Mat1f sums;
    cv::Mat1f total;
    for (const int side : {7, 3}) {
      cv::GaussianBlur(weighted, sums, {side, side}, 0);
      cv::GaussianBlur(weights, total, {side, side}, 0);
      inverse_depths_ =
          (sums + stereo.smoothness_weight * inverse_depths_) / (total + stereo.smoothness_weight);
    }
    total += 0.01;
    total.setTo(0, ~valid_);
    return total;
  }

  [[nodiscard]] InverseDepthMap result(const cv::Mat1f& weights, const Residuals& residual) const {
    constexpr double values = cell_side * cell_side;

    const cv::Mat1b is_seen = seen_cells();
    cv::Mat1b well_seen;
    cv::erode(is_seen, well_seen, cv::Mat(), {-1, -1}, 2);
    const cv::Mat1f unexplained = window_sums(residual.ee);
    const cv::Mat1b is_occluded((residual.ee > values * stereo.occlusion_level * stereo.occlusion_level) &
                                (unexplained > stereo.occlusion_share * window_sums(residual.energy)) &
                                well_seen & valid_);
    const cv::Point2d to_middle = cv::Point2d(1, 1) * ((cell_side - 1) / 2.0 * patch_.spacing);
    return {inverse_depths_,
            weights,
            is_seen,
            cv::Mat(residual.energy > values * stereo.strong_edge_level * stereo.strong_edge_level),
            is_occluded,
            {sampler()},
            patch_.first + to_middle,
            cell_side * patch_.spacing};
  }

  [[nodiscard]] CostVolumeSampler sampler() const {
    return [patch = patch_, partner = partner_.front(), baseline = baseline_,
            baseline_steps = baseline_steps_](const cv::Mat1f& inverse_depths, int steps) {
      const int reach = (steps + 1) / 2 * std::abs(baseline_steps);
      const cv::Mat1f middle(inverse_depths + reach * patch.spacing / std::abs(baseline.length));
      const CostVolume scores(patch.values, warped_onto(patch, partner, middle, baseline, reach));
      std::vector<cv::Mat1f> found;
      for (int step = 0; step <= steps; ++step)
        found.push_back(scores.at((baseline_steps > 0 ? reach : -reach) - step * baseline_steps));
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
  int baseline_steps_;
  Baseline baseline_;
  std::size_t level_ = 0;
  Detail patch_;
  cv::Mat1f inverse_depths_;
  cv::Mat1b valid_;
};

}  // namespace

InverseDepthMap InverseDepthMap::transposed() const {
  const auto turned = [](const cv::Mat& cells) { return cv::Mat(cells.t()); };
  InverseDepthMap other{turned(inverse_depths), turned(weights),
                        turned(is_seen),        turned(has_strong_edge),
                        turned(is_occluded),    {},
                        {first.y, first.x},     spacing};
  for (const CostVolumeSampler& sampler : samplers) {
    other.samplers.emplace_back([sampler, turned](const cv::Mat1f& around, int steps) {
      std::vector<cv::Mat1f> scores = sampler(turned(around), steps);
      std::ranges::transform(scores, scores.begin(), turned);
      return scores;
    });
  }
  return other;
}

std::optional<InverseDepthMap> match_pair(const DetailPyramid& own, const cv::Rect2d& area,
                                          const DetailPyramid& partner, Pixels pitch, int baseline_steps) {
  return PairMatch(own, area, partner, pitch, baseline_steps).run();
}

}  // namespace tilewright
