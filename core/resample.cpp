#include "core/resample.hpp"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/image_matrix.hpp"

namespace tilewright {
namespace {

constexpr double lanczos_lobes = 3;
constexpr int cubic_reach = 3;

int low_pass_reach(double shrink) { return shrink > 1 ? static_cast<int>(lanczos_lobes * shrink) : 0; }

double sinc(double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); }

cv::Mat low_pass_kernel(double shrink) {
  const int reach = low_pass_reach(shrink);
  cv::Mat1f kernel(2 * reach + 1, 1);
  for (int tap = -reach; tap <= reach; ++tap) {
    kernel(tap + reach) = static_cast<float>(sinc(tap / shrink) * sinc(tap / shrink / lanczos_lobes));
  }
  return kernel / cv::sum(kernel)[0];
}

}  // namespace

PixelRect window_for_resampling(const FractionalSquare& square, int size, PixelSize picture) {
  const int reach = low_pass_reach(square.side.value / size) + cubic_reach;
  const auto first = [&](Pixels edge) { return std::max(0, static_cast<int>(edge.value) - reach); };
  const auto end = [&](Pixels edge, int most) {
    return std::min(most, static_cast<int>(edge.value) + 1 + reach);
  };
  const int left = first(square.left);
  const int top = first(square.top);
  return {left, top, end(square.left + square.side, picture.width) - left,
          end(square.top + square.side, picture.height) - top};
}

Image low_passed(const Image& image, double shrink) {
  if (shrink <= 1) return image;
  const cv::Mat kernel = low_pass_kernel(shrink);
  Image filtered(image.size(), image.channels());
  cv::sepFilter2D(as_matrix(image), as_matrix(filtered), -1, kernel, kernel, {-1, -1}, 0,
                  cv::BORDER_REPLICATE);
  return filtered;
}

Image resample(const Image& image, const FractionalSquare& square, int size) {
  const double shrink = square.side.value / size;
  Image filtered = image;
  // Premultiplied, or unseen colours would bleed in.
  if (image.has_alpha()) cv::cvtColor(as_matrix(image), as_matrix(filtered), cv::COLOR_RGBA2mRGBA);
  if (shrink > 1) filtered = low_passed(filtered, shrink);
  const cv::Mat source = as_matrix(filtered);

  // OpenCV puts whole numbers at the centres of pixels.
  const double half_step = (shrink - 1) / 2;
  const cv::Matx23d to_source(shrink, 0, square.left.value + half_step, 0, shrink,
                              square.top.value + half_step);
  Image tile({size, size}, image.channels());
  cv::Mat target = as_matrix(tile);
  cv::warpAffine(source, target, to_source, target.size(), cv::INTER_CUBIC | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  if (image.has_alpha()) cv::cvtColor(target, target, cv::COLOR_mRGBA2RGBA);
  return tile;
}

}  // namespace tilewright
