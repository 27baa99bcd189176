#include "crop/relief/coarse/window_match.hpp"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "crop/relief/fields.hpp"

namespace test {
namespace {

TEST(WindowMatch, SumsWindowsAsABoxFilterDoes) {
  cv::RNG random(1);
  for (const cv::Size size : {cv::Size(1, 1), {1, 6}, {7, 1}, {2, 2}, {33, 18}}) {
    cv::Mat1f cells(size);
    random.fill(cells, cv::RNG::UNIFORM, -100, 100);
    cv::Mat1f expected;
    cv::filter2D(cells, expected, -1, cv::Mat1f(3, 3, 1.0F), {-1, -1}, 0, cv::BORDER_CONSTANT);
    EXPECT_LT(cv::norm(tilewright::window_sums(cells), expected, cv::NORM_INF), 1e-3) << size;
  }
}

/// Bilinear sampling gives a plane back exactly.
TEST(WindowMatch, WarpsAPlaneAndIsZeroWhereThePartnerDoesNotSee) {
  const auto plane = [](double x, double y) { return 5 + 2 * x + 3 * y; };
  const tilewright::ScalarField patch{cv::Mat1f(16, 28, 0.0F), {-1.3, -2.6}};
  const tilewright::Baseline baseline{3.2, 0.13};
  for (const cv::Size size : {cv::Size(17, 9), {2, 2}, {17, 1}, {1, 9}}) {
    tilewright::ScalarField partner{cv::Mat1f(size)};
    partner.values.forEach(
        [&](float& value, const int* at) { value = static_cast<float>(plane(at[1], at[0])); });
    const cv::Mat1f warped = tilewright::warped_onto(patch, partner, cv::Mat1f(4, 7, 1.0F), baseline);
    ASSERT_EQ(warped.size(), patch.values.size());
    for (int row = 0; row < warped.rows; ++row) {
      for (int column = 0; column < warped.cols; ++column) {
        const cv::Point2d place =
            (patch.first + cv::Point2d(column - baseline.length, row)) / (1 + baseline.rise);
        const bool is_seen = cv::Rect2d(0, 0, size.width - 1, size.height - 1).contains(place);
        EXPECT_NEAR(warped(row, column), is_seen ? plane(place.x, place.y) : 0, 1e-3) << size << place;
      }
    }
  }
}

}  // namespace
}  // namespace test
