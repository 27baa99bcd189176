#include "crop/balance/thumbnail.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "crop/balance/balance.hpp"

namespace tilewright {
namespace {

constexpr int clipped_level = 253;  ///< A pixel with a channel this bright says nothing of its exposure.
constexpr int least_values_in_overlap = 6;  ///< A narrower overlap has no room for a block.

int pixels_a_value(Pixels pitch) { return std::max(1, cvRound(pitch.value / 72)); }

cv::Vec4w value_of(const cv::Vec3f& colour, bool is_clipped) {
  return cv::Vec4f(colour[0], colour[1], colour[2], is_clipped ? 1 : 0) * Thumbnail::units_a_level;
}

/// The means of an RGB picture over squares of `side` pixels.
cv::Mat4w values_of(const Image& picture, int side) {
  cv::Mat4w values(picture.height() / side, picture.width() / side);
  std::vector<std::uint16_t> sums(picture.row_bytes());
  std::vector<std::uint8_t> peaks(picture.row_bytes());
  const auto run = static_cast<std::size_t>(side) * Image::rgb;
  for (int row = 0; row < values.rows; ++row) {
    std::ranges::fill(sums, 0);
    std::ranges::fill(peaks, 0);
    for (int y = row * side; y < (row + 1) * side; ++y) {
      std::transform(sums.begin(), sums.end(), picture.at(0, y), sums.begin(), std::plus());
      std::transform(peaks.begin(), peaks.end(), picture.at(0, y), peaks.begin(),
                     [](auto a, auto b) { return std::max(a, b); });
    }
    std::size_t i = 0;
    for (cv::Vec4w& value : std::span(values[row], static_cast<std::size_t>(values.cols))) {
      cv::Vec3i sum;
      std::uint8_t peak = 0;
      for (const std::size_t end = i + run; i < end; i += Image::rgb) {
        sum += cv::Vec3i(sums[i], sums[i + 1], sums[i + 2]);
        peak = std::max({peak, peaks[i], peaks[i + 1], peaks[i + 2]});
      }
      value = value_of(cv::Vec3f(sum) / static_cast<float>(side * side), peak >= clipped_level);
    }
  }
  return values;
}

/// The overlaps at a picture's left and right, along its cell.
std::array<cv::Mat4w, 2> rims_of(const cv::Mat& picture, Pixels pitch, Pixels length) {
  const int width = picture.cols - cvRound(pitch.value);
  const int rows = std::min(picture.rows, cvRound(length.value));
  if (width < 1) return {};
  const auto rim = [&](int left) {
    cv::Mat3f colours;
    picture(cv::Rect(left, (picture.rows - rows) / 2, width, rows)).convertTo(colours, CV_32F);
    cv::resize(colours, colours, {std::min(width, 4), Thumbnail::rim_values}, 0, 0, cv::INTER_AREA);
    cv::Mat4w values(colours.size());
    std::transform(colours.begin(), colours.end(), values.begin(), [](const cv::Vec3f& colour) {
      return value_of(colour, cv::norm(colour, cv::NORM_INF) >= clipped_level);
    });
    return values;
  };
  return {rim(0), rim(picture.cols - width)};
}

Thumbnail reduced_picture(const Image& picture, ShotPoint first_pixel, PerAxis<Pixels> pitch) {
  const int side = pixels_a_value(std::min(pitch.x, pitch.z));
  const ShotPoint first = first_pixel + cv::Point2d(side - 1, side - 1) / 2;
  return {values_of(picture, side),
          {first.x / pitch.x.value, first.y / pitch.z.value},
          {side / pitch.x.value, side / pitch.z.value}};
}

}  // namespace

Thumbnail Thumbnail::of_screenshot(const Image& picture, ShotPoint first_pixel, PerAxis<Pixels> pitch,
                                   PerAxis<bool> with_rims) {
  Thumbnail small = reduced_picture(picture, first_pixel, pitch);
  if (with_rims.x)
    std::ranges::copy(rims_of(as_matrix(picture), pitch.x, pitch.z),
                      small.rims.begin() + ExposureCorrection::west);
  if (with_rims.z)
    std::ranges::copy(rims_of(as_matrix(picture).t(), pitch.z, pitch.x),
                      small.rims.begin() + ExposureCorrection::north);
  const PixelSize cell{std::min(picture.width(), cvRound(pitch.x.value)),
                       std::min(picture.height(), cvRound(pitch.z.value))};
  const PixelSize overlap{picture.width() - cell.width, picture.height() - cell.height};
  const int least_overlap = least_values_in_overlap * pixels_a_value(std::min(pitch.x, pitch.z));
  small.abuts = {overlap.width < least_overlap, overlap.height < least_overlap};
  if (small.abuts.x || small.abuts.z)
    small.borders =
        borders_of(picture.cropped({overlap.width / 2, overlap.height / 2, cell.width, cell.height}));
  return small;
}

Thumbnail Thumbnail::of_tile(const Image& tile, Pixels pitch) {
  const int side = cvRound(pitch.value / pixels_a_value(pitch)) * pixels_a_value(pitch);
  Image resized({side, side}, Image::rgb);
  cv::resize(as_matrix(tile), as_matrix(resized), {side, side}, 0, 0, cv::INTER_AREA);
  Thumbnail small = reduced_picture(resized, cv::Point2d(1 - side, 1 - side) / 2, {pitch, pitch});
  small.borders = borders_of(tile);
  small.abuts = {true, true};
  return small;
}

}  // namespace tilewright
