#include "tests/support/island.hpp"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

namespace test {
namespace {

cv::Mat1f grey(const cv::Mat& picture) {
  cv::Mat levels;
  cv::cvtColor(picture, levels, cv::COLOR_RGB2GRAY);
  return levels;
}

/// The simulated sea is bluer than it is red, and its land is not.
bool is_land(const cv::Mat& part) {
  const cv::Scalar mean = cv::mean(part);
  return mean[0] > mean[2] + 15;
}

}  // namespace

std::optional<double> displacement(const cv::Mat1f& patch, const cv::Mat1f& area) {
  constexpr double least_correlation = 0.6;
  cv::Mat1f fits;
  cv::matchTemplate(area, patch, fits, cv::TM_CCOEFF_NORMED);
  double best = 0;
  cv::Point at;
  cv::minMaxLoc(fits, nullptr, &best, nullptr, &at);
  if (best < least_correlation || !cv::Rect(1, 1, fits.cols - 2, fits.rows - 2).contains(at))
    return std::nullopt;
  const auto fraction = [&](cv::Point step) {
    return (fits(at + step) - fits(at - step)) /
           (4 * best - 2 * fits(at + step) - 2 * fits(at - step) + 1e-9);
  };
  return std::hypot(at.x + fraction({1, 0}) - (fits.cols - 1) / 2.0,
                    at.y + fraction({0, 1}) - (fits.rows - 1) / 2.0);
}

Score score(const cv::Mat& map, const cv::Mat& truth, int tile_size) {
  const cv::Mat1f found = grey(map);
  const cv::Mat1f expected = grey(truth);
  const int side = tile_size / 12;
  const int reach = tile_size / 20;
  cv::Mat1f corners;
  cv::cornerMinEigenVal(expected, corners, side / 2);
  std::vector<double> metres;
  int textured = 0;
  for (int y = reach; y + side + reach <= map.rows; y += side) {
    for (int x = reach; x + side + reach <= map.cols; x += side) {
      const cv::Rect patch(x, y, side, side);
      if (corners(y + side / 2, x + side / 2) < 2 || !is_land(truth(patch))) continue;
      ++textured;
      const std::optional<double> pixels = displacement(
          found(patch), expected(patch + cv::Size(2 * reach, 2 * reach) - cv::Point(reach, reach)));
      if (pixels) metres.push_back(*pixels * 100 / tile_size);
    }
  }
  if (metres.size() < 30) throw std::runtime_error("too little ground was recognised to score");

  std::vector<double> ratios;
  for (int y = 0; y + tile_size / 4 <= map.rows; y += tile_size / 4) {
    for (int x = 0; x + tile_size / 4 <= map.cols; x += tile_size / 4) {
      const cv::Rect block(x, y, tile_size / 4, tile_size / 4);
      if (is_land(truth(block))) ratios.push_back(cv::mean(found(block))[0] / cv::mean(expected(block))[0]);
    }
  }
  cv::Scalar gain;
  cv::Scalar spread;
  cv::meanStdDev(ratios, gain, spread);
  const auto matched = static_cast<double>(metres.size());
  return {cv::norm(metres) / std::sqrt(matched), 1 - matched / textured, 100 * spread[0] / gain[0], gain[0]};
}

void IslandTest::simulate(const Arguments& options) {
  ok(Arguments{"capture", "simulate", "shots", "--true-map"} + options);
  for (const std::string& name : files_in(dir / "shots")) age(dir / "shots" / name);
  truth = read_json(dir / "shots/truth.json");
  true_map = load(dir / "shots/true-map.png");
  tile_size = true_map.cols / truth["columns"].get<int>();
}

Json IslandTest::build(const std::string& site, const Arguments& options) {
  return ok(Arguments{"build", "shots", site, "--format", "png", "--layout", "enfusion", "--levels", "3",
                      "--tile-size", std::to_string(tile_size)} +
            options);
}

cv::Mat IslandTest::map_of(const std::string& site) const {
  cv::Mat map(true_map.size(), CV_8UC3);
  for (int column = 0; column < truth["columns"]; ++column) {
    for (int row = 0; row < truth["rows"]; ++row)
      load(enfusion_tile(dir / site, 0, column, row)).copyTo(map(tile(column, row)));
  }
  return map;
}

fs::path IslandTest::shot(int column, int row) const {
  return dir / fmt::format("shots/{0}/island_{0}_{1}.png", 100 * column + 50, 100 * row + 50);
}

cv::Rect IslandTest::tile(int column, int row) const {
  return {column * tile_size, true_map.rows - (row + 1) * tile_size, tile_size, tile_size};
}

}  // namespace test
