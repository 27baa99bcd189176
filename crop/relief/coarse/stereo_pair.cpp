#include "crop/relief/coarse/stereo_pair.hpp"

#include <opencv2/imgproc.hpp>

#include "crop/relief/coarse/window_match.hpp"
#include "crop/relief/fields.hpp"

namespace tilewright {
namespace {

/// The thresholds of coarse-to-fine stereo matching. Disparities are in values of the current pyramid level,
/// and NCC is normalised cross-correlation.
struct StereoSettings {
  float min_ncc = 0.62F;               ///< The least NCC of a match.
  int min_region_cells = 24;           ///< Smaller regions of matches are speckles.
  int search_radius = 3;               ///< The disparities tried on each side of the estimate.
  int finest_search_radius = 2;        ///< The same at the finest level.
  double max_subpixel_step = 1.5;      ///< The most disparity that one Lucas-Kanade step may add.
  double smoothness_weight = 6;        ///< Cells with less weight than this follow their surroundings.
  double min_residual_variance = 0.3;  ///< In squared grey levels. It bounds a cell's confidence.

  double most_cells_a_value =
      4;                     ///< Matching may stop at a level that is this much coarser than dense matching,
  double land_share = 0.95;  ///< if this share of the ground has matched.

  double max_rise = 0.3;           ///< The greatest Baseline::rise, up or down.
  double rise_step_rows = 0.8;     ///< Rises are tried this many rows apart at the patch's far edge.
  double rise_vote_ncc = 0.5;      ///< Only the NCC above this counts towards a rise.
  double sure_rise_vote = 0.05;    ///< At this mean vote a cell, rises well past the best are not tried.
  double rise_advantage = 1.03;    ///< A larger rise must fit this many times better than a smaller one.
  double rise_prior_weight = 2e4;  ///< Draws the rise towards 0 where little is matched.
};
constexpr StereoSettings stereo;

/// Where `area` lies in the coarsest level, in whole cells.
cv::Rect coarsest_part(const ScalarField& coarsest, const cv::Rect2d& area) {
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
            int baseline_steps, double cell_spacing)
      : own_(own),
        partner_(partner),
        part_(coarsest_part(own.back(), area)),
        cell_spacing_(cell_spacing),
        baseline_{pitch.value * baseline_steps, 0} {}

  std::optional<StereoPair> run() {
    enter(own_.size() - 1);
    guess_rise();
    enter(own_.size() < 2 ? 0 : own_.size() - 2);
    if (!search_everywhere()) return std::nullopt;
    for (int round = 0; round < 2; ++round) {
      search_nearby(stereo.search_radius);
      refine_rise(residuals());
    }
    while (level_ > 0 && !is_fine_enough()) {
      descend();
      search_nearby(level_ > 0 ? stereo.search_radius : stereo.finest_search_radius);
      if (level_ > 0 && !is_fine_enough()) refine_rise(residuals());
    }
    const Residuals residual = residuals();
    refine_subpixel(residual);
    refine_rise(residual);
    return StereoPair{.rise = baseline_.rise,
                      .inverse_depths = {inverse_depths_, centre_of(0, 0), cell_side * patch_.spacing},
                      .is_matched = valid_,
                      .is_seen = seen_cells()};
  }

 private:
  void enter(std::size_t level) {
    level_ = level;
    const int factor = 1 << (own_.size() - 1 - level);
    patch_ = own_[level].cut({part_.tl() * factor, part_.size() * factor});
  }

  /// Dense matching takes over from here, except on water, which keeps this result and so needs the finest
  /// level.
  [[nodiscard]] bool is_fine_enough() const {
    const cv::Mat1b is_seen = seen_cells();
    return patch_.spacing <= stereo.most_cells_a_value * cell_spacing_ &&
           cv::countNonZero(valid_ & is_seen) > stereo.land_share * cv::countNonZero(is_seen);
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
      const bool is_past_best = steps * step > std::abs(best.second) + 1.5 * step;
      if (is_past_best && best.first > stereo.sure_rise_vote * cells().area()) break;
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

  void search_nearby(int reach) {
    const CostVolume scores = scores_within(reach);
    // A disparity is the mean error over a window, so it is added to the window's mean inverse depth.
    cv::Mat1f found;
    cv::blur(inverse_depths_, found, {3, 3}, {-1, -1}, cv::BORDER_REPLICATE);
    found += scores.disparities() * inverse_depth_per_disparity();
    cv::Mat1b confident = reject_outliers(found, scores.over(stereo.min_ncc),
                                          static_cast<float>(std::abs(inverse_depth_per_disparity())));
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

  /// Takes one Lucas-Kanade step, in which cells with little detail follow a wider window.
  void refine_subpixel(const Residuals& residual) {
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
  }

  [[nodiscard]] cv::Mat1b seen_cells() const {
    const ScalarField& partner = partner_.front();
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
  double cell_spacing_;
  Baseline baseline_;
  std::size_t level_ = 0;
  ScalarField patch_;
  cv::Mat1f inverse_depths_;
  cv::Mat1b valid_;
};

std::optional<StereoPair> match_down(const ShotFeatures& own, const cv::Rect2d& area,
                                     const ShotFeatures& partner, Pixels pitch, int steps) {
  std::optional<StereoPair> pair = PairMatch(own.turned_detail, {area.y, area.x, area.height, area.width},
                                             partner.turned_detail, pitch, steps, own.lattice.spacing)
                                       .run();
  if (!pair) return pair;
  pair->inverse_depths = pair->inverse_depths.transposed();
  pair->is_matched = cv::Mat(pair->is_matched.t());
  pair->is_seen = cv::Mat(pair->is_seen.t());
  return pair;
}

std::vector<SamePlace> matches_of(const StereoPair& pair) {
  constexpr double most_places = 250;
  const int stride = cvCeil(std::sqrt(std::max(cv::countNonZero(pair.is_matched), 1) / most_places));
  std::vector<SamePlace> matches;
  for (int row = stride / 2; row < pair.is_matched.rows; row += stride) {
    for (int column = stride / 2; column < pair.is_matched.cols; column += stride) {
      const ShotPoint own = pair.inverse_depths.lattice().place_of(row, column);
      if (pair.is_matched(row, column) != 0)
        matches.push_back({own, pair.in_partner(own, pair.inverse_depths.values(row, column))});
    }
  }
  return matches;
}

}  // namespace

std::optional<StereoPair> match_pair(const ShotFeatures& own, const cv::Rect2d& area,
                                     const ShotFeatures& partner, cv::Point steps, Pixels pitch) {
  std::optional<StereoPair> pair =
      steps.y == 0 ? PairMatch(own.detail, area, partner.detail, pitch, steps.x, own.lattice.spacing).run()
                   : match_down(own, area, partner, pitch, steps.y);
  if (!pair) return pair;
  pair->steps = steps;
  pair->pitch = pitch;
  pair->colours = fit_colour_shift(own, partner, matches_of(*pair), pitch);
  return pair;
}

}  // namespace tilewright
