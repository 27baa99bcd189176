#include "crop/relief/dense/unseen_cells.hpp"

#include <map>
#include <opencv2/imgproc.hpp>

namespace tilewright {
namespace {

/// How places are compared. Colours and texture are in the units of ShotFeatures, and each is the size of a
/// class of looks.
struct GuessSettings {
  int cells_a_node = 6;
  double blur_nodes = 0.7;  ///< For the looks, and for the guess.
  float brightness_units = 12;
  float hue_units = 3;
  float texture_units = 4;
  /// The search for examples widens, class by class, until it has this many.
  std::size_t enough_examples = 3;
};
constexpr GuessSettings guess_settings;

/// A class of places that look alike: brightness, redness, blueness and texture.
using Looks = std::array<int, 4>;

cv::Mat4f mean_features(const cv::Mat4b& cells, cv::Size nodes) {
  cv::Mat4b rectified;
  cv::absdiff(cells, cv::Scalar(0, 0, 0, 128), rectified);
  cv::resize(rectified, rectified, nodes, 0, 0, cv::INTER_AREA);
  cv::Mat4f means;
  rectified.convertTo(means, CV_32F);
  cv::GaussianBlur(means, means, {}, guess_settings.blur_nodes);
  return means;
}

Looks looks_of(const cv::Vec4f& features) {
  const auto [red, green, blue, texture] = features.val;
  return {cvRound(green / guess_settings.brightness_units), cvRound((red - green) / guess_settings.hue_units),
          cvRound((blue - green) / guess_settings.hue_units),
          cvRound(texture / guess_settings.texture_units)};
}

/// The heights of the measured nodes in each class.
using Examples = std::vector<std::pair<Looks, std::vector<float>>>;

float usual_height(const Looks& looks, const Examples& examples) {
  std::vector<int> distances(examples.size());
  std::ranges::transform(examples, distances.begin(), [&](const auto& example) {
    const cv::Vec4i apart = cv::Vec4i(example.first.data()) - cv::Vec4i(looks.data());
    return apart.dot(apart);
  });
  constexpr int taken = std::numeric_limits<int>::max();
  std::vector<float> heights;
  for (int nearest = 0;
       heights.size() < guess_settings.enough_examples && (nearest = std::ranges::min(distances)) != taken;) {
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (distances[i] != nearest) continue;
      heights.insert(heights.end(), examples[i].second.begin(), examples[i].second.end());
      distances[i] = taken;
    }
  }
  const auto middle = heights.begin() + std::ssize(heights) / 2;
  std::ranges::nth_element(heights, middle);
  return *middle;
}

}  // namespace

void guess_unseen_cells(DepthMap& depths, const ShotFeatures& own, const GroundEstimate& ground) {
  const Lattice cells = depths.inverse_depths.lattice();
  const int side = guess_settings.cells_a_node;
  const Lattice nodes{cells.first + cv::Point2d(side - 1, side - 1) / 2 * cells.spacing, cells.spacing * side,
                      cells.size / side};
  if (nodes.size.empty()) return;
  const cv::Point corner((cells.first - own.lattice.first) / cells.spacing);
  const cv::Mat4f features = mean_features(own.cells({corner, nodes.size * side}), nodes.size);
  const cv::Mat1f level = ground.inverse_depths.sampled_on(nodes);
  cv::Mat1f heights(depths.inverse_depths.sampled_on(nodes) - level);

  std::map<Looks, std::vector<cv::Point>> unseen;
  std::map<Looks, std::vector<float>> measured;
  for (int row = 0; row < heights.rows; ++row) {
    for (int column = 0; column < heights.cols; ++column) {
      const cv::Point cell(column * side + side / 2, row * side + side / 2);
      if (depths.is_seen(cell) == 0) unseen[looks_of(features(row, column))].emplace_back(column, row);
      if (depths.is_measured(cell) != 0)
        measured[looks_of(features(row, column))].push_back(heights(row, column));
    }
  }
  if (unseen.empty() || measured.empty()) return;
  const Examples examples(measured.begin(), measured.end());
  for (const auto& [looks, places] : unseen) {
    const float height = usual_height(looks, examples);
    for (const cv::Point node : places) heights(node) = height;
  }
  cv::medianBlur(heights, heights, 3);
  cv::GaussianBlur(heights, heights, {}, guess_settings.blur_nodes);
  const ScalarField guess{cv::Mat(level + heights.mul(ground.is_land.sampled_on(nodes))), nodes.first,
                          nodes.spacing};
  guess.sampled_on(cells).copyTo(depths.inverse_depths.values, ~depths.is_seen);
}

}  // namespace tilewright
