#include "crop/ortho/cubic_kernel.hpp"

#if defined(__GNUC__) && defined(__x86_64__)

#include <immintrin.h>

#include <cstring>
#include <opencv2/core/utility.hpp>

// Each half of a vector draws one pixel. The weights down a column are negated, since -128 fits a byte and
// 128 does not.
namespace tilewright::cubic {
namespace {

/// Two taps' weights in turn, for the first two taps and for the last two.
struct alignas(64) PairWeights {
  std::array<std::array<std::int8_t, 16>, 2> down;
  std::array<std::array<std::int16_t, 8>, 2> across;
};

std::array<PairWeights, phases> all_pair_weights() {
  std::array<PairWeights, phases> all{};
  for (std::size_t phase = 0; phase < phases; ++phase) {
    const std::array<int, taps> down = weights_of(phase, column_bits);
    const std::array<int, taps> across = weights_of(phase, row_bits);
    for (std::size_t tap = 0; tap < taps; ++tap) {
      for (std::size_t lane = tap % 2; lane < 16; lane += 2) {
        all[phase].down[tap / 2][lane] = static_cast<std::int8_t>(-down[tap]);
        all[phase].across[tap / 2][lane % 8] = static_cast<std::int16_t>(across[tap]);
      }
    }
  }
  return all;
}

[[gnu::target("avx2"), gnu::always_inline]] inline __m256i halves(const void* first, const void* second) {
  return _mm256_loadu2_m128i(static_cast<const __m128i*>(second), static_cast<const __m128i*>(first));
}

[[gnu::target("avx2")]] int sample_pairs(const std::uint8_t* pixels, int row_bytes, const Places& places,
                                         int count, std::uint8_t* out) {
  static const std::array<PairWeights, phases> weights = all_pair_weights();
  const __m256i by_channel =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 6, 7, 2, 3, 8, 9, 4, 5, 10, 11, -1, -1, -1, -1));
  const __m256i mid_grey = _mm256_set1_epi16(mid_level << column_bits);
  const std::ptrdiff_t row = row_bytes;
  std::size_t i = 0;
  for (; i + 1 < static_cast<std::size_t>(count) && (places.corners[i] | places.corners[i + 1]) >= 0;
       i += 2, out += 6) {
    const std::uint8_t* const first = pixels + places.corners[i];
    const std::uint8_t* const second = pixels + places.corners[i + 1];
    __m256i low = mid_grey;
    __m256i high = mid_grey;
    for (std::size_t half = 0; half < 2; ++half) {
      const std::ptrdiff_t start = 2 * static_cast<std::ptrdiff_t>(half) * row;
      const __m256i upper = halves(first + start, second + start);
      const __m256i lower = halves(first + start + row, second + start + row);
      const __m256i down =
          halves(&weights[places.down[i]].down[half], &weights[places.down[i + 1]].down[half]);
      low = _mm256_add_epi16(low, _mm256_maddubs_epi16(_mm256_unpacklo_epi8(upper, lower), down));
      high = _mm256_add_epi16(high, _mm256_maddubs_epi16(_mm256_unpackhi_epi8(upper, lower), down));
    }
    const auto& [first_left, first_right] = weights[places.across[i]].across;
    const auto& [second_left, second_right] = weights[places.across[i + 1]].across;
    const __m256i left =
        _mm256_madd_epi16(_mm256_shuffle_epi8(low, by_channel), halves(&first_left, &second_left));
    const __m256i right =
        _mm256_madd_epi16(_mm256_shuffle_epi8(_mm256_alignr_epi8(high, low, 12), by_channel),
                          halves(&first_right, &second_right));
    const __m256i sums = _mm256_srai_epi32(
        _mm256_sub_epi32(_mm256_set1_epi32(rounding), _mm256_add_epi32(left, right)), column_bits + row_bits);
    const __m128i levels = _mm_packs_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    const __m128i bytes =
        _mm_shuffle_epi8(_mm_packus_epi16(levels, levels), _mm_set_epi64x(0, 0x06'05'04'02'01'00));
    const auto colours = static_cast<std::uint64_t>(_mm_cvtsi128_si64(bytes));
    std::memcpy(out, &colours, 6);
  }
  return static_cast<int>(i);
}

}  // namespace

PairSampler pair_sampler() { return cv::checkHardwareSupport(CV_CPU_AVX2) ? sample_pairs : nullptr; }

}  // namespace tilewright::cubic

#else

tilewright::cubic::PairSampler tilewright::cubic::pair_sampler() { return nullptr; }

#endif
