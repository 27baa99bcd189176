#include "compress/sea/sea_distance.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"

namespace tilewright {

cv::Mat3b smoothed_colours(const Image& tile, double metres_per_pixel) {
  constexpr double coarsest_to_blur = 0.3;
  cv::Mat3b colours(tile.height(), tile.width());
  copy_pixels(tile.at(0, 0), tile.channels(), colours.data, Image::rgb, tile.width() * tile.height());
  if (metres_per_pixel > coarsest_to_blur) return colours;
  cv::Mat3b blurred;
  cv::blur(colours, blurred, {3, 3});
  // Pixels that were not captured are black, and must not darken their neighbours.
  if (tile.has_alpha()) {
    cv::Mat1b alpha;
    cv::extractChannel(as_matrix(tile), alpha, 3);
    cv::erode(alpha, alpha, cv::Mat());
    colours.copyTo(blurred, alpha == 0);
  }
  return blurred;
}

cv::Mat1b distance_from(const cv::Mat3b& colours, Colour colour) {
  cv::Mat3b difference;
  cv::absdiff(colours, as_scalar(colour), difference);
  std::array<cv::Mat, 3> channels;
  cv::split(difference, channels.data());
  cv::max(channels[0], channels[1], channels[0]);
  cv::max(channels[0], channels[2], channels[0]);
  return channels[0];
}

}  // namespace tilewright
