#include "core/image/chart.hpp"

#include <fmt/core.h>

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"

namespace tilewright {
namespace {

constexpr int line_height = 20;
constexpr int label_width = 80;
constexpr int least_width = 300;
constexpr int tick_length = 4;
constexpr int letter_height = 10;
constexpr int ink = 230;

void write(cv::Mat& canvas, const std::string& text, cv::Point top_left) {
  cv::putText(canvas, text, top_left + cv::Point(0, letter_height), cv::FONT_HERSHEY_SIMPLEX, 0.4,
              cv::Scalar::all(ink), 1, cv::LINE_AA);
}

/// Round numbers from `first` to `last` that are at least `least` apart.
std::vector<Metres> ticks_between(Metres first, Metres last, Metres least) {
  Metres step{std::pow(10.0, std::ceil(std::log10(least.value)))};
  if (step / 5.0 >= least) {
    step = step / 5.0;
  } else if (step / 2.0 >= least) {
    step = step / 2.0;
  }
  std::vector<Metres> ticks;
  for (auto i = std::llround(std::ceil(first / step)); step * static_cast<double>(i) <= last; ++i)
    ticks.push_back(step * static_cast<double>(i));
  return ticks;
}

void draw_axes(cv::Mat& canvas, PixelSize size, const WorldRect& ground) {
  const Metres pixel = (ground.east - ground.west) / static_cast<double>(size.width);
  const Metres label = pixel * static_cast<double>(label_width);
  for (const Metres x : ticks_between(ground.west, ground.east, label)) {
    const cv::Point foot(cvRound((x - ground.west) / pixel), size.height);
    cv::line(canvas, foot, foot + cv::Point(0, line_height - tick_length), cv::Scalar::all(ink));
    write(canvas, fmt::format("x {:.0f}", x.value), foot + cv::Point(tick_length, 2 * tick_length));
  }
  for (const Metres z : ticks_between(ground.south, ground.north, label)) {
    const cv::Point foot(size.width, cvRound((ground.north - z) / pixel));
    cv::line(canvas, foot, foot + cv::Point(tick_length, 0), cv::Scalar::all(ink));
    write(canvas, fmt::format("z {:.0f}", z.value),
          {foot.x + 2 * tick_length, std::max(1, foot.y - letter_height)});
  }
}

}  // namespace

Image as_chart(const Image& picture, const WorldRect& ground, const std::vector<KeyEntry>& key) {
  int top = picture.height() + line_height + letter_height;
  Image chart({std::max(least_width, picture.width() + label_width),
               top + line_height * static_cast<int>(key.size())},
              Image::rgb);
  cv::Mat canvas = as_matrix(chart);
  canvas = as_scalar(chart_background);
  as_matrix(picture).copyTo(canvas(cv::Rect(0, 0, picture.width(), picture.height())));
  draw_axes(canvas, picture.size(), ground);
  for (const auto& [colour, meaning] : key) {
    canvas(cv::Rect(tick_length, top, letter_height, letter_height)) = as_scalar(colour);
    write(canvas, meaning, {line_height, top});
    top += line_height;
  }
  return chart;
}

}  // namespace tilewright
