#include "core/image/resample.hpp"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"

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

Image low_passed(const Image& image, double across, double down) {
  Image filtered(image.size(), image.channels());
  cv::sepFilter2D(as_matrix(image), as_matrix(filtered), -1, low_pass_kernel(across), low_pass_kernel(down),
                  {-1, -1}, 0, cv::BORDER_REPLICATE);
  return filtered;
}

}  // namespace

int resampling_reach(double shrink) { return low_pass_reach(shrink) + cubic_reach; }

PixelRect window_for_resampling(const FractionalRect& area, PixelSize size, PixelSize picture) {
  const int reach =
      resampling_reach(std::max(area.width.value / size.width, area.height.value / size.height));
  const auto first = [&](Pixels edge) { return std::max(0, static_cast<int>(edge.value) - reach); };
  const auto end = [&](Pixels edge, int most) {
    return std::min(most, static_cast<int>(edge.value) + 1 + reach);
  };
  const int left = first(area.left);
  const int top = first(area.top);
  return {left, top, end(area.left + area.width, picture.width) - left,
          end(area.top + area.height, picture.height) - top};
}

Image low_passed(const Image& image, double shrink) {
  return shrink <= 1 ? image : low_passed(image, shrink, shrink);
}

Image resample(const Image& image, const FractionalRect& area, PixelSize size) {
  const double across = area.width.value / size.width;
  const double down = area.height.value / size.height;
  Image filtered = image;
  // Alpha is premultiplied, or the colours of transparent pixels would bleed in.
  if (image.has_alpha()) cv::cvtColor(as_matrix(image), as_matrix(filtered), cv::COLOR_RGBA2mRGBA);
  if (std::max(across, down) > 1) filtered = low_passed(filtered, across, down);
  const cv::Mat source = as_matrix(filtered);

  // OpenCV puts whole numbers at the centres of pixels.
  const cv::Matx23d to_source(across, 0, area.left.value + (across - 1) / 2, 0, down,
                              area.top.value + (down - 1) / 2);
  Image tile(size, image.channels());
  cv::Mat target = as_matrix(tile);
  cv::warpAffine(source, target, to_source, target.size(), cv::INTER_CUBIC | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  if (image.has_alpha()) cv::cvtColor(target, target, cv::COLOR_mRGBA2RGBA);
  return tile;
}

}  // namespace tilewright
