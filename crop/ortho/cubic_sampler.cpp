#include "crop/ortho/cubic_sampler.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <opencv2/core.hpp>
#include <opencv2/core/hal/intrin.hpp>

#include "core/wide_vectors.hpp"
#include "crop/ortho/cubic_kernel.hpp"

namespace tilewright::cubic {
namespace {

constexpr int lanes = 8;

struct alignas(128) PhaseWeights {
  using Lanes = std::array<std::int16_t, lanes>;
  std::array<Lanes, taps> down;  ///< Each tap's weight in every lane.
  std::array<Lanes, 2> across;   ///< Two taps' weights in turn.
};

std::array<PhaseWeights, phases> all_weights() {
  std::array<PhaseWeights, phases> all{};
  for (std::size_t phase = 0; phase < phases; ++phase) {
    const std::array<int, taps> down = weights_of(phase, column_bits);
    const std::array<int, taps> across = weights_of(phase, row_bits);
    for (std::size_t tap = 0; tap < taps; ++tap) {
      all[phase].down[tap].fill(static_cast<std::int16_t>(down[tap]));
      for (std::size_t lane = tap % 2; lane < lanes; lane += 2)
        all[phase].across[tap / 2][lane] = static_cast<std::int16_t>(across[tap]);
    }
  }
  return all;
}

/// Interpolates 4x4 pixels, and returns the result in the first three bytes. It reads 14 bytes of each row.
inline unsigned interpolate(const std::uint8_t* corner, std::size_t row_bytes, const PhaseWeights& x,
                            const PhaseWeights& y) {
  cv::v_int16x8 left = cv::v_setall_s16(-mid_level * (1 << column_bits));
  cv::v_int16x8 right = left;
  for (std::size_t row = 0; row < taps; ++row, corner += row_bytes) {
    const cv::v_int16x8 weight = cv::v_load(y.down[row].data());
    left = cv::v_add_wrap(left, cv::v_mul_wrap(cv::v_reinterpret_as_s16(cv::v_load_expand(corner)), weight));
    right = cv::v_add_wrap(
        right, cv::v_mul_wrap(cv::v_reinterpret_as_s16(cv::v_load_expand(corner + 2 * Image::rgb)), weight));
  }
  const auto add_two_pixels = [](const cv::v_int16x8& pixels, const PhaseWeights::Lanes& weights,
                                 const cv::v_int32x4& sums) {
    cv::v_int16x8 by_channel;
    cv::v_int16x8 unused;
    cv::v_zip(pixels, cv::v_rotate_right<Image::rgb>(pixels), by_channel, unused);
    return cv::v_dotprod(by_channel, cv::v_load(weights.data()), sums);
  };
  constexpr int bits = column_bits + row_bits;
  const cv::v_int32x4 sums = cv::v_shr<bits>(
      add_two_pixels(right, x.across[1], add_two_pixels(left, x.across[0], cv::v_setall_s32(rounding))));
  const cv::v_int16x8 levels = cv::v_pack(sums, sums);
  std::array<unsigned, 2> bytes{};
  cv::v_pack_u_store(reinterpret_cast<std::uint8_t*>(bytes.data()), levels);
  return bytes[0];
}

/// For a place whose 4x4 pixels reach past the picture's edge, which is repeated.
unsigned interpolate_at_edge(const Image& image, int left, int top, const PhaseWeights& x,
                             const PhaseWeights& y) {
  constexpr std::size_t copy_row_bytes = 16;
  std::array<std::uint8_t, taps * copy_row_bytes> copy{};
  for (int tap = 0; tap < taps * taps; ++tap) {
    std::memcpy(&copy[static_cast<std::size_t>(tap / taps) * copy_row_bytes +
                      static_cast<std::size_t>(tap % taps * Image::rgb)],
                image.at(std::clamp(left + tap % taps, 0, image.width() - 1),
                         std::clamp(top + tap / taps, 0, image.height() - 1)),
                Image::rgb);
  }
  return interpolate(copy.data(), copy_row_bytes, x, y);
}

/// Rounds to the nearest phase, and halves to the even one. Unlike cvRound, it vectorises.
int in_phases(float place) { return static_cast<int>(std::nearbyint(place * phases)); }

/// The places of a run of pixels are worked out first, since that vectorises.
void sample_run(const Image& image, const float* xs, const float* ys, int count,
                const std::array<PhaseWeights, phases>& weights, PairSampler pairs, std::uint8_t* out) {
  const std::uint8_t* const pixels = image.at(0, 0);
  const auto row_bytes = static_cast<int>(image.row_bytes());
  const int width = image.width();
  const int height = image.height();
  Places places;
  auto& [corners, across, down] = places;
  for (int i = 0; i < count; ++i) {
    const int x = in_phases(xs[i]);
    const int y = in_phases(ys[i]);
    const int left = (x >> phase_bits) - 1;
    const int top = (y >> phase_bits) - 1;
    // A row's load takes 16 bytes, which reach into the sixth pixel.
    const bool is_inside = (left >= 0) & (top >= 0) & (left < width - taps - 1) & (top <= height - taps);
    corners[i] = is_inside ? top * row_bytes + left * Image::rgb : Places::at_edge;
    across[i] = static_cast<unsigned>(x) % phases;
    down[i] = static_cast<unsigned>(y) % phases;
  }
  for (int i = pairs != nullptr ? pairs(pixels, row_bytes, places, count, out) : 0; i < count; ++i) {
    const unsigned colour =
        corners[i] != Places::at_edge
            ? interpolate(pixels + corners[i], row_bytes, weights[across[i]], weights[down[i]])
            : interpolate_at_edge(image, (in_phases(xs[i]) >> phase_bits) - 1,
                                  (in_phases(ys[i]) >> phase_bits) - 1, weights[across[i]], weights[down[i]]);
    std::memcpy(out + i * Image::rgb, &colour, Image::rgb);
  }
}

}  // namespace
}  // namespace tilewright::cubic

void tilewright::sample_cubic(const Image& image, const float* xs, const float* ys, int count,
                              std::uint8_t* out) {
  using cubic::Places;
  static const auto weights = cubic::all_weights();
  const cubic::PairSampler pairs = cubic::pair_sampler();
  with_wide_vectors([&] {
    for (int done = 0; done < count; done += Places::most)
      cubic::sample_run(image, xs + done, ys + done, std::min(Places::most, count - done), weights, pairs,
                        out + done * Image::rgb);
  });
}
