#include "crop/relief/detail_pyramid.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"

namespace tilewright {
namespace {

constexpr double finest_tile = 400;
constexpr double coarsest_tile = 50;

cv::Mat1f without_background(const cv::Mat1f& grey) {
  cv::Mat1f background;
  cv::blur(grey, background, {7, 7});
  return cv::Mat(grey - background);
}

}  // namespace

Detail Detail::cut(const cv::Rect& part) const {
  Detail piece{cv::Mat1f(part.size(), 0.0F), first + cv::Point2d(part.tl()) * spacing, spacing};
  const cv::Rect inside = part & cv::Rect({}, values.size());
  if (!inside.empty()) values(inside).copyTo(piece.values(inside - part.tl()));
  return piece;
}

DetailPyramid detail_of(const Image& picture, ShotPoint first_pixel, Pixels pitch) {
  cv::Mat bytes;
  cv::cvtColor(as_matrix(picture), bytes, cv::COLOR_RGB2GRAY);
  double spacing = 1;
  for (; pitch.value / spacing >= finest_tile; spacing *= 2) cv::pyrDown(bytes, bytes);
  cv::Mat1f grey;
  bytes.convertTo(grey, CV_32F);

  // Linear interpolation is biased on detail that has not been blurred at all.
  cv::Mat1f finest;
  if (spacing == 1) cv::GaussianBlur(grey, finest, {3, 3}, 0.6);
  DetailPyramid pyramid{{without_background(spacing == 1 ? finest : grey), first_pixel, spacing}};
  while (pitch.value / spacing >= coarsest_tile) {
    cv::pyrDown(grey, grey);
    spacing *= 2;
    pyramid.push_back({without_background(grey), first_pixel, spacing});
  }
  return pyramid;
}

DetailPyramid transposed(const DetailPyramid& pyramid) {
  DetailPyramid turned;
  for (const Detail& level : pyramid)
    turned.push_back({cv::Mat(level.values.t()), {level.first.y, level.first.x}, level.spacing});
  return turned;
}

}  // namespace tilewright
