#include "crop/correlation.hpp"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

namespace test {
namespace {

TEST(Correlation, AgreesWithOpenCvOnAreasOfAnyShape) {
  cv::RNG random(11);
  cv::Mat1b picture(120, 700);
  random.fill(picture, cv::RNG::UNIFORM, 90, 250);
  for (int round = 0; round < 60; ++round) {
    const cv::Size size(random.uniform(2, 33), random.uniform(2, 33));
    const cv::Size slack(random.uniform(0, round % 2 == 0 ? 600 : 9),
                         random.uniform(0, round % 2 == 0 ? 9 : 80));
    const cv::Mat area = picture(cv::Rect({5, 3}, size + slack));
    const cv::Mat patch = area(cv::Rect(cv::Point(slack / 2), size));
    cv::Mat1f expected;
    cv::matchTemplate(area, patch, expected, cv::TM_CCOEFF_NORMED);
    const cv::Mat1f scores = tilewright::correlation_scores(area, patch);
    ASSERT_LT(cv::norm(scores, expected, cv::NORM_INF), 0.003) << size << slack;
    ASSERT_NEAR(scores(cv::Point(slack / 2)), 1, 1e-4);
  }
}

TEST(Correlation, FindsNothingInAFlatArea) {
  cv::Mat1b patch(16, 16);
  cv::RNG(12).fill(patch, cv::RNG::UNIFORM, 0, 256);
  EXPECT_EQ(cv::countNonZero(tilewright::correlation_scores(cv::Mat1b(18, 200, 231), patch)), 0);
}

}  // namespace
}  // namespace test
