#include "crop/relief/dense/linear_sampler.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

constexpr int fraction_bits = 5;
constexpr std::uint32_t whole = 1U << fraction_bits;

/// Interpolates all four bytes of two words at once, two at a time with room between them.
std::uint32_t mix_bytes(std::uint32_t from, std::uint32_t to, std::uint32_t share) {
  constexpr std::uint32_t alternate = 0x00FF'00FF;
  constexpr std::uint32_t rounding = 0x0001'0001 * (whole / 2);
  const auto mixed = [&](int shift) {
    return (((from >> shift & alternate) * (whole - share) + (to >> shift & alternate) * share + rounding) >>
                fraction_bits &
            alternate)
           << shift;
  };
  return mixed(0) | mixed(8);
}

}  // namespace

cv::Mat4b sample_linear(const cv::Mat4b& cells, const cv::Mat1f& xs, const cv::Mat1f& ys) {
  cv::Mat4b sampled(xs.size());
  cv::Mat1i places(3, xs.cols);
  cv::Mat2i corners(2, xs.cols);
  // The work is split into passes, so that all but the fetching vectorise.
  with_wide_vectors([&, width = xs.cols, stride = cells.cols,
                     last = cv::Point(cells.cols - 1, cells.rows - 1) * int{whole} - cv::Point(1, 1)] {
    const auto* const words = cells.ptr<std::uint32_t>();
    int* __restrict starts = places[0];
    auto* __restrict across = places.ptr<std::uint32_t>(1);
    auto* __restrict down = places.ptr<std::uint32_t>(2);
    auto* __restrict upper = corners.ptr<std::uint32_t>(0);
    auto* __restrict lower = corners.ptr<std::uint32_t>(1);
    for (int row = 0; row < xs.rows; ++row) {
      const float* x = xs[row];
      const float* y = ys[row];
      for (int i = 0; i < width; ++i) {
        const int left = std::clamp(rounded_half_up(x[i] * whole), 0, last.x);
        const int top = std::clamp(rounded_half_up(y[i] * whole), 0, last.y);
        starts[i] = (top >> fraction_bits) * stride + (left >> fraction_bits);
        across[i] = static_cast<std::uint32_t>(left) % whole;
        down[i] = static_cast<std::uint32_t>(top) % whole;
      }
      for (int i = 0; i < width; ++i) {
        std::memcpy(upper + 2 * i, words + starts[i], 2 * sizeof *words);
        std::memcpy(lower + 2 * i, words + starts[i] + stride, 2 * sizeof *words);
      }
      auto* __restrict out = sampled.ptr<std::uint32_t>(row);
      for (int i = 0; i < width; ++i)
        out[i] = mix_bytes(mix_bytes(upper[2 * i], lower[2 * i], down[i]),
                           mix_bytes(upper[2 * i + 1], lower[2 * i + 1], down[i]), across[i]);
    }
  });
  return sampled;
}

}  // namespace tilewright
