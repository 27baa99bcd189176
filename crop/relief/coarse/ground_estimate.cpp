#include "crop/relief/coarse/ground_estimate.hpp"

#include <opencv2/imgproc.hpp>

namespace tilewright {
namespace {

/// The thresholds for turning the matches of several pairs into one smooth surface.
struct GroundSettings {
  double nodes_a_tile = 36;
  double bridged_tiles = 0.15;  ///< Gaps are interpolated up to this far from a match.
  double easing_tiles = 0.3;    ///< Over this further distance they ease back to level ground.
  double slope_tiles = 0.5;     ///< The slope that is continued is that of the ground this near to the focus.
  double slope_prior = 20;      ///< Draws that slope towards level, since a few nodes do not make one.
  double blur_nodes = 1.5;
};
constexpr GroundSettings ground_settings;

struct CoarseMatches {
  cv::Mat1f inverse_depths;
  cv::Mat1b is_matched;
  cv::Mat1b is_seen;
};

/// Takes the mean of what the pairs have found at each node.
CoarseMatches gathered(std::span<const std::shared_ptr<const StereoPair>> pairs, const Lattice& nodes) {
  cv::Mat1f means(nodes.size, 1.0F);
  cv::Mat1b counts(nodes.size, std::uint8_t{0});
  cv::Mat1b is_seen(nodes.size, std::uint8_t{0});
  for (const std::shared_ptr<const StereoPair>& pair : pairs) {
    const cv::Mat1f found = pair->inverse_depths.sampled_on(nodes);
    for (int row = 0; row < nodes.size.height; ++row) {
      for (int column = 0; column < nodes.size.width; ++column) {
        const cv::Point cell(pair->inverse_depths.index_of(nodes.place_of(row, column)));
        if (!cell.inside({{}, pair->is_seen.size()}) || pair->is_seen(cell) == 0) continue;
        is_seen(row, column) = 255;
        if (pair->is_matched(cell) != 0)
          means(row, column) += (found(row, column) - means(row, column)) / ++counts(row, column);
      }
    }
  }
  return {means, cv::Mat(counts > 0), is_seen};
}

/// The tilt of the plane that best fits the matched nodes around the node `focus`.
cv::Mat1f general_slope(const cv::Mat1f& inverse_depths, const cv::Mat1b& matched, cv::Point2d focus) {
  cv::Matx33d normal = cv::Matx33d::diag({ground_settings.slope_prior, ground_settings.slope_prior, 0});
  cv::Vec3d right_side;
  for (int i = 0; i < static_cast<int>(inverse_depths.total()); ++i) {
    if (matched(i) == 0) continue;
    const cv::Vec3d place = cv::Vec3i(i % inverse_depths.cols, i / inverse_depths.cols, 1);
    const cv::Point2d apart = (cv::Point2d(place[0], place[1]) - focus) /
                              (ground_settings.slope_tiles * ground_settings.nodes_a_tile);
    const double far = 1 + apart.dot(apart);
    const double weight = 1 / (far * far * far);
    normal += weight * place * place.t();
    right_side += weight * place * inverse_depths(i);
  }
  const cv::Vec3d plane = normal.solve(right_side, cv::DECOMP_CHOLESKY);
  cv::Mat1f slope(inverse_depths.size());
  for (int row = 0; row < slope.rows; ++row) {
    for (int column = 0; column < slope.cols; ++column)
      slope(row, column) = static_cast<float>(plane[0] * column + plane[1] * row);
  }
  return slope;
}

/// Removes whatever stands on the ground and is narrower than `side` nodes, by a morphological opening.
cv::Mat1f without_objects(const cv::Mat1f& inverse_depths, const cv::Mat1b& matched, int side) {
  const cv::Mat1b kernel(side, side, std::uint8_t{1});
  cv::Mat1f lowest = inverse_depths.clone();
  lowest.setTo(2 * max_inverse_depth, ~matched);
  cv::erode(lowest, lowest, kernel);
  lowest.setTo(-max_inverse_depth, ~matched);
  cv::dilate(lowest, lowest, kernel);
  return lowest;
}

/// From 0 near matched ground to 1 far from it.
cv::Mat1f levelness(const CoarseMatches& found) {
  cv::Mat1f distance;
  cv::distanceTransform(~found.is_matched, distance, cv::DIST_L2, cv::DIST_MASK_5);
  const cv::Mat1f share(
      cv::min(cv::max((distance / ground_settings.nodes_a_tile - ground_settings.bridged_tiles) /
                          ground_settings.easing_tiles,
                      0),
              1));
  // Ground that no partner sees may well have relief, so it is eased only as much as its surroundings.
  return filled_in(cv::Mat(share.mul(share).mul(3 - 2 * share)), cv::Mat(found.is_seen | found.is_matched));
}

}  // namespace

GroundEstimate estimate_ground(std::span<const std::shared_ptr<const StereoPair>> pairs,
                               const cv::Rect2d& area, ShotPoint focus, Pixels pitch, Pixels object_size) {
  const Lattice nodes = Lattice::over(area, pitch.value / ground_settings.nodes_a_tile);
  const auto on_nodes = [&](const cv::Mat& values) {
    return ScalarField{values, nodes.first, nodes.spacing};
  };
  const CoarseMatches found = gathered(pairs, nodes);
  if (cv::countNonZero(found.is_matched) == 0)
    return {on_nodes(found.inverse_depths), on_nodes(found.inverse_depths),
            on_nodes(cv::Mat1f(nodes.size, 0.0F))};

  // Gaps are filled after the general slope is taken away. At the rim of a capture with little overlap, the
  // best guess for ground that no partner sees is that this slope continues.
  const int side = 2 * cvRound(object_size.value / nodes.spacing / 2) + 1;
  const cv::Point2d focus_node = (focus - nodes.first) / nodes.spacing;
  cv::Mat1f slope = general_slope(found.inverse_depths, found.is_matched, focus_node);
  cv::Mat1f ground(without_objects(cv::Mat(found.inverse_depths - slope), found.is_matched, side) + slope);
  slope = general_slope(ground, found.is_matched, focus_node);
  ground = filled_in(cv::Mat(ground - slope), found.is_matched);
  cv::GaussianBlur(ground, ground, {}, ground_settings.blur_nodes, 0, cv::BORDER_REPLICATE);

  const cv::Mat1f level = levelness(found);
  const auto eased = [&](const cv::Mat1f& above_slope) {
    return on_nodes((above_slope + slope).mul(1 - level) + level);
  };
  return {eased(ground), eased(filled_in(cv::Mat(found.inverse_depths - slope), found.is_matched)),
          on_nodes(1 - level)};
}

}  // namespace tilewright
