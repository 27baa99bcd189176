#include "core/image/png/png_unfilter.hpp"

#if defined(__x86_64__) || defined(_M_X64)

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <opencv2/core/utility.hpp>

#ifdef _MSC_VER
#define TILEWRIGHT_AVX2
#define TILEWRIGHT_AVX2_INLINE __forceinline
#else
#define TILEWRIGHT_AVX2 __attribute__((target("avx2")))
#define TILEWRIGHT_AVX2_INLINE __attribute__((target("avx2"), always_inline)) inline
#endif

// A pixel waits for the ones left of it and above it, so one row cannot be vectorised. Instead each row runs
// one pixel behind the row above, and a vector holds one pixel from each of eight rows. A step is one long
// chain of instructions, so two such bands advance together.
namespace tilewright {
namespace {

constexpr std::size_t lanes = 8;
static_assert(FilteredRows::most == 2 * lanes);
constexpr std::size_t steps_at_once = 4;

/// Four vectors, whose low and high halves each hold four rows by four pixels. It is a struct because a
/// vector type loses its attributes in std::array.
struct Block {
  __m256i a, b, c, d;
};

TILEWRIGHT_AVX2_INLINE Block transposed(const Block& block) {
  const __m256i ab_low = _mm256_unpacklo_epi32(block.a, block.b);
  const __m256i cd_low = _mm256_unpacklo_epi32(block.c, block.d);
  const __m256i ab_high = _mm256_unpackhi_epi32(block.a, block.b);
  const __m256i cd_high = _mm256_unpackhi_epi32(block.c, block.d);
  return {_mm256_unpacklo_epi64(ab_low, cd_low), _mm256_unpackhi_epi64(ab_low, cd_low),
          _mm256_unpacklo_epi64(ab_high, cd_high), _mm256_unpackhi_epi64(ab_high, cd_high)};
}

TILEWRIGHT_AVX2_INLINE __m256i shuffled_halves(__m256i bytes, __m128i order) {
  return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
}

/// Four pixels from each of two rows, widened to four bytes.
template <std::size_t pixel_bytes>
TILEWRIGHT_AVX2_INLINE __m256i load_pixels(const std::uint8_t* low, const std::uint8_t* high) {
  const __m256i bytes =
      _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(high), reinterpret_cast<const __m128i*>(low));
  if constexpr (pixel_bytes == 4) return bytes;
  return shuffled_halves(bytes, _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1));
}

template <std::size_t pixel_bytes>
TILEWRIGHT_AVX2_INLINE void store_pixels(std::uint8_t* low, std::uint8_t* high, __m256i pixels) {
  if constexpr (pixel_bytes == 3) {
    pixels = shuffled_halves(pixels, _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1));
  }
  _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(high), reinterpret_cast<__m128i*>(low), pixels);
}

/// `distance` where it is at least twice `other`, and zero elsewhere.
TILEWRIGHT_AVX2_INLINE __m256i if_twice(__m256i distance, __m256i other) {
  const __m256i shortfall = _mm256_subs_epu8(other, _mm256_subs_epu8(distance, other));
  return _mm256_and_si256(distance, _mm256_cmpeq_epi8(shortfall, _mm256_setzero_si256()));
}

/// Paeth in eight bits: it picks the lesser of left and above if the corner is at least twice as near to the
/// greater, the other way round likewise, and otherwise the corner.
TILEWRIGHT_AVX2_INLINE __m256i add_paeth(__m256i filtered, __m256i left, __m256i above, __m256i corner) {
  const __m256i to_lesser = _mm256_subs_epu8(corner, _mm256_min_epu8(left, above));
  const __m256i to_greater = _mm256_subs_epu8(_mm256_max_epu8(left, above), corner);
  return _mm256_add_epi8(_mm256_sub_epi8(_mm256_add_epi8(filtered, corner), if_twice(to_lesser, to_greater)),
                         if_twice(to_greater, to_lesser));
}

TILEWRIGHT_AVX2_INLINE __m256i mean_rounded_down(__m256i a, __m256i b) {
  return _mm256_sub_epi8(_mm256_avg_epu8(a, b),
                         _mm256_and_si256(_mm256_xor_si256(a, b), _mm256_set1_epi8(1)));
}

/// The state of unfiltering eight rows from left to right.
template <std::size_t pixel_bytes, std::size_t first_row>
class Band {
 public:
  TILEWRIGHT_AVX2_INLINE explicit Band(const FilteredRows& rows) {
    std::array<int, lanes> filters{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::size_t row = first_row + lane;
      const std::size_t source = std::min(row, rows.count - 1);  // Spare lanes repeat a row, to no effect.
      in_[lane] = rows.in_row(source) - source * pixel_bytes;
      out_[lane] = rows.out_row(row) - row * pixel_bytes;
      filters[lane] = static_cast<int>(rows.filter(source));
    }
    // None, Sub and Up are Paeth with some neighbours taken as zero.
    const __m256i filter = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(filters.data()));
    is_average_ = is(filter, PngFilter::average);
    uses_corner_ = is(filter, PngFilter::paeth);
    uses_left_ = _mm256_or_si256(uses_corner_, is(filter, PngFilter::sub));
    uses_above_ = _mm256_or_si256(uses_corner_, is(filter, PngFilter::up));
  }

  /// Loads one vector for each of the next four steps.
  [[nodiscard]] TILEWRIGHT_AVX2_INLINE Block load(std::size_t step) const {
    const std::size_t at = step * pixel_bytes;
    const Block block = transposed({load_pixels<pixel_bytes>(in_[0] + at, in_[4] + at),
                                    load_pixels<pixel_bytes>(in_[1] + at, in_[5] + at),
                                    load_pixels<pixel_bytes>(in_[2] + at, in_[6] + at),
                                    load_pixels<pixel_bytes>(in_[3] + at, in_[7] + at)});
    if (step >= first_row + lanes) return block;
    return {once_started(block.a, step), once_started(block.b, step + 1), once_started(block.c, step + 2),
            once_started(block.d, step + 3)};
  }

  TILEWRIGHT_AVX2_INLINE void store(std::size_t step, const Block& steps) const {
    const std::size_t at = step * pixel_bytes;
    const Block rows = transposed(steps);
    store_pixels<pixel_bytes>(out_[0] + at, out_[4] + at, rows.a);
    store_pixels<pixel_bytes>(out_[1] + at, out_[5] + at, rows.b);
    store_pixels<pixel_bytes>(out_[2] + at, out_[6] + at, rows.c);
    store_pixels<pixel_bytes>(out_[3] + at, out_[7] + at, rows.d);
  }

  /// The last pixels, each moved to the lane of the row below. The bottom row's goes to the first lane.
  [[nodiscard]] TILEWRIGHT_AVX2_INLINE __m256i handed_down() const {
    return _mm256_permutevar8x32_epi32(left_, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
  }

  /// Unfilters one pixel of each row. The first lane of `over_first` is the pixel above the first row's.
  TILEWRIGHT_AVX2_INLINE __m256i advance(__m256i filtered, __m256i over_first) {
    const __m256i above = _mm256_blend_epi32(handed_down(), over_first, 1);
    // Paeth adds nothing in the lanes of Average.
    left_ =
        add_paeth(_mm256_add_epi8(filtered, _mm256_and_si256(mean_rounded_down(left_, above), is_average_)),
                  _mm256_and_si256(left_, uses_left_), _mm256_and_si256(above, uses_above_),
                  _mm256_and_si256(corner_, uses_corner_));
    corner_ = above;
    return left_;
  }

 private:
  static TILEWRIGHT_AVX2_INLINE __m256i is(__m256i filters, PngFilter filter) {
    return _mm256_cmpeq_epi32(filters, _mm256_set1_epi32(static_cast<int>(filter)));
  }

  /// Zeros for the rows that are still left of their first pixel.
  static TILEWRIGHT_AVX2_INLINE __m256i once_started(__m256i pixels, std::size_t step) {
    const __m256i waiting = _mm256_cmpgt_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                               _mm256_set1_epi32(static_cast<int>(step) - int{first_row}));
    return _mm256_andnot_si256(waiting, pixels);
  }

  std::array<const std::uint8_t*, lanes> in_{};
  std::array<std::uint8_t*, lanes> out_{};
  __m256i uses_left_{}, uses_above_{}, uses_corner_{}, is_average_{};
  __m256i left_{}, corner_{};
};

template <std::size_t pixel_bytes>
struct Bands {
  Band<pixel_bytes, 0> upper;
  Band<pixel_bytes, lanes> lower;

  TILEWRIGHT_AVX2_INLINE void advance(__m256i& in_upper, __m256i& in_lower, const std::uint8_t* over_first) {
    in_lower = lower.advance(in_lower, upper.handed_down());
    in_upper = upper.advance(in_upper, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(over_first)));
  }
};

template <std::size_t pixel_bytes>
TILEWRIGHT_AVX2 void unfilter_skewed(const FilteredRows& rows) {
  Bands<pixel_bytes> bands{Band<pixel_bytes, 0>(rows), Band<pixel_bytes, lanes>(rows)};
  const std::uint8_t* above = rows.above;
  const std::size_t steps = rows.bytes / pixel_bytes + rows.count - 1;
  for (std::size_t step = 0; step < steps; step += steps_at_once, above += steps_at_once * pixel_bytes) {
    Block upper = bands.upper.load(step);
    Block lower = bands.lower.load(step);
    bands.advance(upper.a, lower.a, above);
    bands.advance(upper.b, lower.b, above + pixel_bytes);
    bands.advance(upper.c, lower.c, above + 2 * pixel_bytes);
    bands.advance(upper.d, lower.d, above + 3 * pixel_bytes);
    bands.upper.store(step, upper);
    bands.lower.store(step, lower);
  }
}

void unfilter_avx2(const FilteredRows& rows) {
  bool looks_left = false;
  for (std::size_t row = 0; row < rows.count; ++row) {
    looks_left |= rows.filter(row) != PngFilter::none && rows.filter(row) != PngFilter::up;
  }
  if (!looks_left) return unfilter_portable(rows);  // None and Up vectorise along the row.
  return rows.pixel_bytes == 3 ? unfilter_skewed<3>(rows) : unfilter_skewed<4>(rows);
}

}  // namespace

Unfilter vector_unfilter() { return cv::checkHardwareSupport(CV_CPU_AVX2) ? unfilter_avx2 : nullptr; }

}  // namespace tilewright

#else

tilewright::Unfilter tilewright::vector_unfilter() { return nullptr; }

#endif
