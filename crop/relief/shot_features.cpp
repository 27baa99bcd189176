#include "crop/relief/shot_features.hpp"

#include <bit>
#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

constexpr int most_cells_a_frame = 800;  ///< Along the shorter side.
constexpr int detail_window = 5;  ///< Fine detail is the difference from the mean of this many cells a side,
constexpr int detail_gain = 4;    ///< times this.
constexpr double finest_tile = 200;
constexpr double coarsest_tile = 50;

cv::Mat1f without_background(const cv::Mat1f& grey) {
  cv::Mat1f background;
  cv::blur(grey, background, {7, 7});
  return cv::Mat(grey - background);
}

DetailPyramid detail_of(const cv::Mat& colours, const Lattice& lattice, Pixels pitch) {
  cv::Mat bytes;
  cv::cvtColor(colours, bytes, cv::COLOR_RGB2GRAY);
  double spacing = lattice.spacing;
  for (; pitch.value / spacing >= finest_tile; spacing *= 2) cv::pyrDown(bytes, bytes);
  cv::Mat1f grey;
  bytes.convertTo(grey, CV_32F);

  // Linear interpolation is biased on detail that has not been blurred at all.
  cv::Mat1f finest;
  if (spacing == 1) cv::GaussianBlur(grey, finest, {3, 3}, 0.6);
  DetailPyramid pyramid{{without_background(spacing == 1 ? finest : grey), lattice.first, spacing}};
  while (pitch.value / spacing >= coarsest_tile) {
    cv::pyrDown(grey, grey);
    spacing *= 2;
    pyramid.push_back({without_background(grey), lattice.first, spacing});
  }
  return pyramid;
}

/// A pixel's logarithmic colour as the first three bytes of a word, and a weighted sum for grey in the last.
using ColourTables = std::array<std::array<std::uint32_t, 256>, Image::rgb>;

ColourTables colour_tables() {
  constexpr std::array grey_shares{0.3, 0.58, 0.11};
  ColourTables tables{};
  for (std::size_t channel = 0; channel < Image::rgb; ++channel) {
    for (std::size_t level = 0; level < 256; ++level) {
      const double units =
          ShotFeatures::log_units * std::log1p(static_cast<double>(level) / ShotFeatures::log_black);
      std::array<std::uint8_t, 4> bytes{0, 0, 0,
                                        cv::saturate_cast<std::uint8_t>(units * grey_shares.at(channel))};
      bytes.at(channel) = cv::saturate_cast<std::uint8_t>(units);
      tables.at(channel).at(level) = std::bit_cast<std::uint32_t>(bytes);
    }
  }
  return tables;
}

cv::Mat4b cells_of(const cv::Mat& colours) {
  static_assert(std::endian::native == std::endian::little);
  static const ColourTables tables = colour_tables();
  cv::Mat4b cells(colours.size());
  auto* const words = cells.ptr<std::uint32_t>();
  const std::size_t count = cells.total();
  const std::uint8_t* pixel = colours.data;
  for (std::size_t i = 0; i < count; ++i, pixel += Image::rgb)
    words[i] = tables[0][pixel[0]] + tables[1][pixel[1]] + tables[2][pixel[2]];

  cv::Mat1b grey(colours.size());
  cv::Mat1b background;
  with_wide_vectors([=, to = grey.data] {
    std::transform(words, words + count, to,
                   [](std::uint32_t word) { return static_cast<std::uint8_t>(word >> 24); });
  });
  cv::blur(grey, background, {detail_window, detail_window});
  with_wide_vectors([=, around = background.data] {
    std::transform(words, words + count, around, words, [](std::uint32_t word, int mean) {
      const int detail = std::clamp(128 + detail_gain * (static_cast<int>(word >> 24) - mean), 0, 255);
      return (word & 0xFF'FFFFU) | static_cast<std::uint32_t>(detail) << 24;
    });
  });
  return cells;
}

}  // namespace

int pixels_a_cell(PixelSize frame) {
  int pixels = 1;
  while (std::min(frame.width, frame.height) > most_cells_a_frame * pixels) pixels *= 2;
  return pixels;
}

ShotFeatures features_of(const Image& picture, ShotPoint first_pixel, PixelSize frame, Pixels pitch) {
  cv::Mat colours = as_matrix(picture);
  Lattice lattice{first_pixel};
  for (; lattice.spacing < pixels_a_cell(frame); lattice.spacing *= 2) cv::pyrDown(colours, colours);
  lattice.size = colours.size();
  ShotFeatures features{cells_of(colours), lattice, detail_of(colours, lattice, pitch)};
  for (const ScalarField& level : features.detail) features.turned_detail.push_back(level.transposed());
  return features;
}

}  // namespace tilewright
