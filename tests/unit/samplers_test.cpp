#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "crop/ortho/cubic_sampler.hpp"
#include "crop/relief/dense/linear_sampler.hpp"

namespace test {
namespace {

/// Positions in 32nds of a pixel, which reach well outside a picture of 23x17.
cv::Mat1f scattered_positions(cv::RNG& random) {
  cv::Mat1i steps(1, 3001);
  random.fill(steps, cv::RNG::UNIFORM, -5 * 32, 28 * 32);
  cv::Mat1f positions;
  steps.convertTo(positions, CV_32F, 1.0 / 32);
  return positions;
}

double catmull_rom(double distance) {
  const double t = std::abs(distance);
  return t < 1 ? 1.5 * t * t * t - 2.5 * t * t + 1 : -0.5 * t * t * t + 2.5 * t * t - 4 * t + 2;
}

TEST(Samplers, TheLinearOneAgreesWithOpenCv) {
  cv::RNG random(7);
  cv::Mat4b cells(17, 23);
  random.fill(cells, cv::RNG::UNIFORM, 0, 256);
  // The last column and row are approached to within a 32nd, so they repeat the ones before.
  cells.col(21).copyTo(cells.col(22));
  cells.row(15).copyTo(cells.row(16));
  const cv::Mat1f xs = scattered_positions(random);
  const cv::Mat1f ys = scattered_positions(random);
  cv::Mat expected;
  cv::remap(cells, expected, xs, ys, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  EXPECT_LE(cv::norm(tilewright::sample_linear(cells, xs, ys), expected, cv::NORM_INF), 1);
}

TEST(Samplers, TheCubicOneFollowsItsKernelOnTheHarshestPicture) {
  cv::RNG random(8);
  tilewright::Image image({23, 17}, 3);
  for (std::uint8_t& level : image.bytes()) level = random.uniform(0, 2) == 0 ? 0 : 255;
  const cv::Mat1f xs = scattered_positions(random);
  const cv::Mat1f ys = scattered_positions(random);
  cv::Mat3b sampled(xs.size());
  tilewright::sample_cubic(image, xs[0], ys[0], xs.cols, sampled.data);

  const cv::Mat3b pixels = tilewright::as_matrix(image);
  for (int i = 0; i < xs.cols; ++i) {
    cv::Vec3d sum;
    for (int tap = 0; tap < 16; ++tap) {
      const cv::Point at(cvFloor(xs(i)) - 1 + tap % 4, cvFloor(ys(i)) - 1 + tap / 4);
      sum += cv::Vec3d(pixels(std::clamp(at.y, 0, 16), std::clamp(at.x, 0, 22))) *
             catmull_rom(1.0 * xs(i) - at.x) * catmull_rom(1.0 * ys(i) - at.y);
    }
    // The weights down a column are in 128ths, which is up to 3 levels between black and white.
    ASSERT_LE(cv::norm(cv::Vec3i(sampled(i)) - cv::Vec3i(cv::Vec3b(sum)), cv::NORM_INF), 3)
        << xs(i) << ',' << ys(i);
  }
}

TEST(Samplers, TheCubicOneGivesTheSameWithoutWideVectors) {
  cv::RNG random(9);
  tilewright::Image image({41, 37}, 3);
  for (std::uint8_t& level : image.bytes())
    level = cv::saturate_cast<std::uint8_t>(random.uniform(-200, 455));
  cv::Mat1f xs(1, 5001);
  cv::Mat1f ys(xs.size());
  random.fill(xs, cv::RNG::UNIFORM, 0.8, 36.2);
  random.fill(ys, cv::RNG::UNIFORM, 0.8, 35.2);
  std::array<cv::Mat3b, 2> sampled{cv::Mat3b(xs.size()), cv::Mat3b(xs.size())};
  for (const bool is_wide : {false, true}) {
    cv::setUseOptimized(is_wide);
    tilewright::sample_cubic(image, xs[0], ys[0], xs.cols, sampled.at(is_wide ? 1 : 0).data);
  }
  EXPECT_EQ(cv::norm(sampled[0], sampled[1], cv::NORM_INF), 0);
}

}  // namespace
}  // namespace test
