#include "crop/balance/apply_exposure.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <opencv2/core/hal/intrin.hpp>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

/// The change that takes away an excess of exposure.
double change_against(double excess) {
  constexpr double max_excess = 4;
  return -std::clamp(excess, -max_excess, max_excess);
}

/// A level under a local factor is `fixed + factor * scaled`. That is exact for the screenshot's gain, and
/// follows the tone curve's tangent for the small remainder.
struct LevelParts {
  float fixed = 0;
  float scaled = 0;
};
using LevelTable = std::array<LevelParts, 256>;

LevelTable level_table(ToneCurve curve, double excess) {
  LevelTable table;
  for (std::size_t level = 0; level < table.size(); ++level) {
    const double even = curve.exposed(static_cast<double>(level), change_against(excess));
    const double scaled = even * curve.response(ToneCurve::light_of(even));
    table.at(level) = {static_cast<float>(even - scaled), static_cast<float>(scaled)};
  }
  return table;
}

/// Each pixel's factor against the vignette and the feathered residuals.
cv::Mat1f local_factors(PixelSize size, const cv::Rect2d& ground, double inverse_depth,
                        const Vignette& vignette, const ExposureCorrection& exposure) {
  // Feathering needs fine nodes, and a vignette alone does not.
  const int most_nodes = exposure.has_residuals() ? 64 : 24;
  // A view of another tile lies beyond the camera's own edges, so their feathering does not apply.
  const bool is_feathered = exposure.has_residuals() && ground.contains({0, 0});
  cv::Mat1f factors(std::min(most_nodes, size.height), std::min(most_nodes, size.width));
  for (int row = 0; row < factors.rows; ++row) {
    for (int column = 0; column < factors.cols; ++column) {
      const double x = ground.x + (column + 0.5) * ground.width / factors.cols;
      const double y = ground.y + (row + 0.5) * ground.height / factors.rows;
      factors(row, column) =
          static_cast<float>(change_against(vignette.at(x * inverse_depth, y * inverse_depth) +
                                            (is_feathered ? exposure.residual_at(x, y) : 0)));
    }
  }
  std::ranges::transform(factors, factors.begin(), [](float change) { return std::exp(change); });
  cv::resize(factors, factors, {size.width, size.height}, 0, 0, cv::INTER_LINEAR);
  return factors;
}

/// Corrects one row. Plain rounding would lose a correction of under half a level, which is 1% of a dark
/// wood, so pixels are dithered. One that repeats the pixel before it is not, so that flat ground stays flat.
void correct_row(std::uint8_t* pixel, int channels, std::span<const float> factors,
                 const std::array<LevelTable, Image::rgb>& tables, std::array<float, 2> dither) {
  const auto colour_at = [](const std::uint8_t* at) { return at[0] | at[1] << 8 | at[2] << 16; };
  int before = colour_at(pixel);
  for (const float factor : factors) {
    const int colour = colour_at(pixel);
    const float offset = colour == std::exchange(before, colour) ? 0 : dither[0];
    std::swap(dither[0], dither[1]);
    const auto parts_of = [&](std::size_t channel) {
      return cv::v_load_low(&tables[channel][pixel[channel]].fixed);
    };
    cv::v_float32x4 red_and_green;
    cv::v_float32x4 unused;
    cv::v_zip(parts_of(0), parts_of(1), red_and_green, unused);
    const cv::v_float32x4 blue = parts_of(2);
    const cv::v_float32x4 fixed = cv::v_combine_low(red_and_green, blue);
    const cv::v_float32x4 scaled = cv::v_extract<2>(red_and_green, cv::v_rotate_right<1>(blue));
    const cv::v_int32x4 levels =
        cv::v_round(fixed + cv::v_setall_f32(factor) * scaled + cv::v_setall_f32(offset));
    std::array<std::uint8_t, 8> bytes{};
    cv::v_pack_u_store(bytes.data(), cv::v_pack(levels, levels));
    std::memcpy(pixel, bytes.data(), Image::rgb);
    pixel += channels;
  }
}

}  // namespace

void correct_exposure(Image& image, const cv::Rect2d& ground, double inverse_depth, const Balance& balance,
                      NamedPosition camera) {
  const ExposureCorrection exposure = balance.correction_of(camera);
  std::array<LevelTable, Image::rgb> tables;
  std::ranges::transform(exposure.cast, tables.begin(), [&](double cast) {
    return level_table(balance.response.curve, exposure.gain + cast);
  });
  const cv::Mat1f factors =
      local_factors(image.size(), ground, inverse_depth, balance.response.vignette, exposure);

  constexpr std::array<std::array<float, 2>, 2> bayer{{{-0.375F, 0.125F}, {0.375F, -0.125F}}};
  with_wide_vectors([&] {
    for (int y = 0; y < image.height(); ++y) {
      correct_row(image.at(0, y), image.channels(), {factors[y], static_cast<std::size_t>(factors.cols)},
                  tables, bayer.at(static_cast<std::size_t>(y % 2)));
    }
  });
}

bool is_correction_visible(const Balance& balance, NamedPosition camera) {
  constexpr double one_level_of_white = 1.0 / 255;
  const ExposureCorrection exposure = balance.correction_of(camera);
  double largest = 0;
  for (const double x : {-0.5, 0.0, 0.5}) {
    for (const double y : {-0.5, 0.0, 0.5}) {
      for (const double cast : exposure.cast)
        largest = std::max(largest, std::abs(exposure.gain + cast + balance.response.vignette.at(x, y)));
    }
  }
  return largest >= one_level_of_white || exposure.has_residuals();
}

Digest exposure_key(const Balance& balance, NamedPosition camera) {
  return key_of(balance.response.key(), balance.correction_of(camera).key());
}

}  // namespace tilewright
