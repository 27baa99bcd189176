#include "core/png_unfilter.hpp"

#if defined(__x86_64__) || defined(_M_X64)

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <opencv2/core/utility.hpp>

#ifdef _MSC_VER
#define TILEWRIGHT_SSE41
#define TILEWRIGHT_SSE41_INLINE __forceinline
#else
#define TILEWRIGHT_SSE41 __attribute__((target("sse4.1")))
#define TILEWRIGHT_SSE41_INLINE __attribute__((target("sse4.1"), always_inline)) inline
#endif

// A pixel waits for the ones left of it and above it, so one row cannot be vectorised. Instead each row runs
// one pixel behind the row above, and a vector holds one pixel from each of four rows. Two such bands are in
// flight, which hides the instructions' latency.
namespace tilewright {
namespace {

constexpr std::size_t lanes = 4;

/// Four rows by four pixels. A struct, because a vector type loses its attributes in std::array.
struct Block {
  __m128i a, b, c, d;
};

TILEWRIGHT_SSE41_INLINE Block transposed(const Block& block) {
  const __m128i ab_low = _mm_unpacklo_epi32(block.a, block.b);
  const __m128i cd_low = _mm_unpacklo_epi32(block.c, block.d);
  const __m128i ab_high = _mm_unpackhi_epi32(block.a, block.b);
  const __m128i cd_high = _mm_unpackhi_epi32(block.c, block.d);
  return {_mm_unpacklo_epi64(ab_low, cd_low), _mm_unpackhi_epi64(ab_low, cd_low),
          _mm_unpacklo_epi64(ab_high, cd_high), _mm_unpackhi_epi64(ab_high, cd_high)};
}

/// Four pixels, each widened to four bytes.
template <std::size_t pixel_bytes>
TILEWRIGHT_SSE41_INLINE __m128i load_pixels(const std::uint8_t* from) {
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
  if constexpr (pixel_bytes == 4) return bytes;
  return _mm_shuffle_epi8(bytes, _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1));
}

template <std::size_t pixel_bytes>
TILEWRIGHT_SSE41_INLINE void store_pixels(std::uint8_t* to, __m128i pixels) {
  if constexpr (pixel_bytes == 3) {
    pixels = _mm_shuffle_epi8(pixels, _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1));
  }
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), pixels);
}

TILEWRIGHT_SSE41_INLINE __m128i is_at_most_half(__m128i part, __m128i whole) {
  return _mm_cmpeq_epi8(_mm_subs_epu8(part, _mm_subs_epu8(whole, part)), _mm_setzero_si128());
}

/// Paeth in eight bits: it picks the lesser of left and above if the corner is at least twice as near to the
/// greater, the other way round likewise, and otherwise the corner.
TILEWRIGHT_SSE41_INLINE __m128i paeth(__m128i left, __m128i above, __m128i corner) {
  const __m128i lesser = _mm_min_epu8(left, above);
  const __m128i greater = _mm_max_epu8(left, above);
  const __m128i to_lesser = _mm_subs_epu8(corner, lesser);
  const __m128i to_greater = _mm_subs_epu8(greater, corner);
  return _mm_blendv_epi8(_mm_blendv_epi8(corner, greater, is_at_most_half(to_lesser, to_greater)), lesser,
                         is_at_most_half(to_greater, to_lesser));
}

TILEWRIGHT_SSE41_INLINE __m128i mean_rounded_down(__m128i a, __m128i b) {
  return _mm_sub_epi8(_mm_avg_epu8(a, b), _mm_and_si128(_mm_xor_si128(a, b), _mm_set1_epi8(1)));
}

/// Four rows on their way from left to right.
template <std::size_t pixel_bytes>
class Band {
 public:
  TILEWRIGHT_SSE41_INLINE Band(const FilteredRows& rows, std::size_t first)
      : first_(static_cast<int>(first)) {
    std::array<int, lanes> filters{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::size_t row = first + lane;
      const std::size_t source = std::min(row, rows.count - 1);  // Spare lanes repeat a row, to no effect.
      in_[lane] = rows.in_row(source) - source * pixel_bytes;
      out_[lane] = rows.out_row(row) - row * pixel_bytes;
      filters[lane] = static_cast<int>(rows.filter(source));
    }
    // None, Sub and Up are Paeth with some neighbours taken as zero.
    const __m128i filter = _mm_setr_epi32(filters[0], filters[1], filters[2], filters[3]);
    is_average_ = is(filter, PngFilter::average);
    uses_corner_ = is(filter, PngFilter::paeth);
    uses_left_ = _mm_or_si128(uses_corner_, is(filter, PngFilter::sub));
    uses_above_ = _mm_or_si128(uses_corner_, is(filter, PngFilter::up));
  }

  /// One vector for each of the next four steps.
  [[nodiscard]] TILEWRIGHT_SSE41_INLINE Block load(std::size_t step) const {
    const std::size_t at = step * pixel_bytes;
    const Block block =
        transposed({load_pixels<pixel_bytes>(in_[0] + at), load_pixels<pixel_bytes>(in_[1] + at),
                    load_pixels<pixel_bytes>(in_[2] + at), load_pixels<pixel_bytes>(in_[3] + at)});
    if (step >= FilteredRows::most) return block;
    return {once_started(block.a, step), once_started(block.b, step + 1), once_started(block.c, step + 2),
            once_started(block.d, step + 3)};
  }

  TILEWRIGHT_SSE41_INLINE void store(std::size_t step, const Block& steps) const {
    const Block rows = transposed(steps);
    store_pixels<pixel_bytes>(out_[0] + step * pixel_bytes, rows.a);
    store_pixels<pixel_bytes>(out_[1] + step * pixel_bytes, rows.b);
    store_pixels<pixel_bytes>(out_[2] + step * pixel_bytes, rows.c);
    store_pixels<pixel_bytes>(out_[3] + step * pixel_bytes, rows.d);
  }

  /// The last lane of `before` holds the pixel above this band's first row.
  TILEWRIGHT_SSE41_INLINE __m128i advance(__m128i filtered, __m128i before) {
    const __m128i above = _mm_alignr_epi8(left_, before, 12);
    const __m128i predicted = paeth(_mm_and_si128(left_, uses_left_), _mm_and_si128(above, uses_above_),
                                    _mm_and_si128(corner_, uses_corner_));
    // Paeth gives zero in the lanes of Average.
    left_ = _mm_add_epi8(predicted,
                         _mm_add_epi8(filtered, _mm_and_si128(mean_rounded_down(left_, above), is_average_)));
    corner_ = above;
    return left_;
  }

  [[nodiscard]] TILEWRIGHT_SSE41_INLINE __m128i latest() const { return left_; }

 private:
  static TILEWRIGHT_SSE41_INLINE __m128i is(__m128i filters, PngFilter filter) {
    return _mm_cmpeq_epi32(filters, _mm_set1_epi32(static_cast<int>(filter)));
  }

  /// Zeros for the rows that are still left of their first pixel.
  [[nodiscard]] TILEWRIGHT_SSE41_INLINE __m128i once_started(__m128i pixels, std::size_t step) const {
    const __m128i waiting =
        _mm_cmpgt_epi32(_mm_setr_epi32(0, 1, 2, 3), _mm_set1_epi32(static_cast<int>(step) - first_));
    return _mm_andnot_si128(waiting, pixels);
  }

  int first_;
  std::array<const std::uint8_t*, lanes> in_{};
  std::array<std::uint8_t*, lanes> out_{};
  __m128i uses_left_{}, uses_above_{}, uses_corner_{}, is_average_{};
  __m128i left_{}, corner_{};
};

template <std::size_t pixel_bytes>
TILEWRIGHT_SSE41_INLINE void advance(Band<pixel_bytes>& upper, Band<pixel_bytes>& lower, __m128i& in_upper,
                                     __m128i& in_lower, __m128i above) {
  in_lower = lower.advance(in_lower, upper.latest());
  in_upper = upper.advance(in_upper, above);
}

template <std::size_t pixel_bytes>
TILEWRIGHT_SSE41 void unfilter_skewed(const FilteredRows& rows) {
  Band<pixel_bytes> upper(rows, 0);
  Band<pixel_bytes> lower(rows, lanes);
  const std::uint8_t* row_above = rows.above;
  const std::size_t steps = rows.bytes / pixel_bytes + rows.count - 1;
  for (std::size_t step = 0; step < steps; step += lanes) {
    const __m128i above = load_pixels<pixel_bytes>(row_above + step * pixel_bytes);
    Block high = upper.load(step);
    Block low = lower.load(step);
    advance(upper, lower, high.a, low.a, _mm_slli_si128(above, 12));
    advance(upper, lower, high.b, low.b, _mm_slli_si128(above, 8));
    advance(upper, lower, high.c, low.c, _mm_slli_si128(above, 4));
    advance(upper, lower, high.d, low.d, above);
    upper.store(step, high);
    lower.store(step, low);
  }
}

void unfilter_sse41(const FilteredRows& rows) {
  bool looks_left = false;
  for (std::size_t row = 0; row < rows.count; ++row) {
    looks_left |= rows.filter(row) != PngFilter::none && rows.filter(row) != PngFilter::up;
  }
  if (!looks_left) return unfilter_portable(rows);  // The compiler vectorises these two along the row.
  return rows.pixel_bytes == 3 ? unfilter_skewed<3>(rows) : unfilter_skewed<4>(rows);
}

}  // namespace

Unfilter vector_unfilter() { return cv::checkHardwareSupport(CV_CPU_SSE4_1) ? unfilter_sse41 : nullptr; }

}  // namespace tilewright

#else

tilewright::Unfilter tilewright::vector_unfilter() { return nullptr; }

#endif
