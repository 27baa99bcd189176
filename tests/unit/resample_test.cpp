#include "core/image/resample.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <opencv2/core.hpp>

#include "core/image/image_matrix.hpp"

namespace tilewright {
namespace {

/// `level` is given the centre of each pixel.
template <typename Level>
Image picture_of(int side, Level level) {
  Image image({side, side}, Image::rgb);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      std::fill_n(image.at(x, y), 3, cv::saturate_cast<std::uint8_t>(level(x + 0.5, y + 0.5)));
  }
  return image;
}

TEST(Resample, PutsEachPixelWhereTheFractionalRectSays) {
  const auto wave = [](double x, double y) { return 128 + 60 * std::sin(x / 5) + 60 * std::sin(y / 6); };
  const FractionalRect square{{20.3}, {17.65}, {115.4}, {115.4}};
  for (const int size : {50, 115, 200}) {
    const double shrink = square.width.value / size;
    const Image expected =
        picture_of(size, [&](double x, double y) { return wave(20.3 + x * shrink, 17.65 + y * shrink); });
    // A quarter of a pixel out of place would be 5 levels.
    EXPECT_LE(cv::norm(as_matrix(resample(picture_of(160, wave), square, {size, size})), as_matrix(expected),
                       cv::NORM_INF),
              3)
        << size;
  }
}

TEST(Resample, TurnsStripesTooFineForTheTileIntoGrey) {
  for (const double period : {2.0, 2.5, 3.0}) {
    const Image stripes = picture_of(
        300, [&](double x, double /*y*/) { return 128 + 100 * std::cos((x - 0.5) * 2 * CV_PI / period); });
    const Image grey = picture_of(100, [](double /*x*/, double /*y*/) { return 128; });
    EXPECT_LE(cv::norm(as_matrix(resample(stripes, {{30}, {30}, {224.9}, {224.9}}, {100, 100})),
                       as_matrix(grey), cv::NORM_INF),
              4)
        << period;
  }
}

TEST(Resample, LeavesNoRimAtThePicturesEdge) {
  const auto even = [](double /*x*/, double /*y*/) { return 200; };
  for (const int size : {24, 100}) {
    EXPECT_EQ(cv::norm(as_matrix(resample(picture_of(64, even), {{0.1}, {0}, {63.9}, {63.9}}, {size, size})),
                       as_matrix(picture_of(size, even))),
              0);
  }
}

}  // namespace
}  // namespace tilewright
