#include "crop/balance/thumbnail.hpp"

#include <opencv2/core/hal/intrin.hpp>
#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/wide_vectors.hpp"
#include "crop/balance/balance.hpp"

namespace tilewright {
namespace {

constexpr int clipped_level = 253;  ///< A pixel with a channel this bright says nothing of its exposure.
constexpr int least_values_in_overlap = 6;  ///< A narrower overlap has no room for a block.

int pixels_a_value(Pixels pitch) { return std::max(1, cvRound(pitch.value / 72)); }

cv::Vec4w value_of(const cv::Vec3f& colour, bool is_clipped) {
  return cv::Vec4f(colour[0], colour[1], colour[2], is_clipped ? 1 : 0) * Thumbnail::units_a_level;
}

/// Adds a row of levels to the sums and the peaks of their columns.
void add_row(const std::uint8_t* levels, std::size_t count, std::uint16_t* sums, std::uint8_t* peaks) {
  TILEWRIGHT_NO_OVERLAP
  for (std::size_t i = 0; i < count; ++i) {
    sums[i] = static_cast<std::uint16_t>(sums[i] + levels[i]);
    peaks[i] = std::max(peaks[i], levels[i]);
  }
}

/// Joins each `side` columns into one value.
void join_columns(const std::uint16_t* sums, std::span<const std::uint8_t> peaks, int side,
                  std::span<cv::Vec4w> values) {
  const auto run = static_cast<std::size_t>(side) * Image::rgb;
  const bool has_clipped = std::ranges::max(peaks) >= clipped_level;
  std::size_t first = 0;
  for (cv::Vec4w& value : values) {
    cv::v_uint32x4 sum = cv::v_setzero_u32();
    for (std::size_t i = first; i < first + run; i += Image::rgb) sum += cv::v_load_expand(sums + i);
    cv::Vec4f channels;
    cv::v_store(channels.val, cv::v_cvt_f32(cv::v_reinterpret_as_s32(sum)));
    value = value_of(cv::Vec3f(channels.val) / static_cast<float>(side * side),
                     has_clipped && std::ranges::max(peaks.subspan(first, run)) >= clipped_level);
    first += run;
  }
}

/// The means of an RGB picture over squares of `side` pixels.
cv::Mat4w values_of(const Image& picture, int side) {
  cv::Mat4w values(picture.height() / side, picture.width() / side);
  std::vector<std::uint16_t> sums(picture.row_bytes() + 1);  // A vector reads one lane beyond a pixel.
  std::vector<std::uint8_t> peaks(picture.row_bytes());
  with_wide_vectors([&] {
    for (int row = 0; row < values.rows; ++row) {
      std::ranges::fill(sums, 0);
      std::ranges::fill(peaks, 0);
      for (int y = row * side; y < (row + 1) * side; ++y)
        add_row(picture.at(0, y), peaks.size(), sums.data(), peaks.data());
      join_columns(sums.data(), peaks, side, {values[row], static_cast<std::size_t>(values.cols)});
    }
  });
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
