#include "core/png_unfilter.hpp"

#if defined(__x86_64__) || defined(_M_X64)

#include <immintrin.h>
#include <opencv2/core/utility.hpp>

#include <cstring>

#ifdef _MSC_VER
#define TILEWRIGHT_SSE41
#else
#define TILEWRIGHT_SSE41 __attribute__((target("sse4.1")))
#endif

// Each pixel waits for the one on its left, so a vector holds the channels of one pixel. Four bytes are
// always moved; with RGB the fourth is overwritten by the next pixel.
namespace tilewright {
namespace {

TILEWRIGHT_SSE41 __m128i load_pixel(const std::uint8_t* from) {
  std::int32_t pixel = 0;
  std::memcpy(&pixel, from, sizeof pixel);
  return _mm_cvtsi32_si128(pixel);
}

TILEWRIGHT_SSE41 void store_pixel(std::uint8_t* to, __m128i channels) {
  const std::int32_t pixel = _mm_cvtsi128_si32(channels);
  std::memcpy(to, &pixel, sizeof pixel);
}

TILEWRIGHT_SSE41 void undo_sub(FilteredRow row) {
  __m128i left = _mm_setzero_si128();
  for (std::size_t i = 0; i < row.bytes; i += row.pixel_bytes) {
    left = _mm_add_epi8(left, load_pixel(row.in + i));
    store_pixel(row.out + i, left);
  }
}

TILEWRIGHT_SSE41 void undo_average(FilteredRow row) {
  // The instruction rounds a mean up and PNG rounds it down. Between inverted values the two agree.
  const __m128i ones = _mm_set1_epi8(-1);
  __m128i not_left = ones;
  for (std::size_t i = 0; i < row.bytes; i += row.pixel_bytes) {
    const __m128i not_mean = _mm_avg_epu8(not_left, _mm_xor_si128(load_pixel(row.above + i), ones));
    not_left = _mm_sub_epi8(not_mean, load_pixel(row.in + i));
    store_pixel(row.out + i, _mm_xor_si128(not_left, ones));
  }
}

/// Paeth's three distances reduce to one threshold, 3 corner - left - above. The predictor is the greater of
/// left and above if the threshold is at most the lesser, the lesser if it is at least the greater, and
/// otherwise the corner. That shortens the chain of instructions that must wait for `left`.
TILEWRIGHT_SSE41 void undo_paeth(FilteredRow row) {
  __m128i left = _mm_setzero_si128();
  __m128i corner = _mm_setzero_si128();
  for (std::size_t i = 0; i < row.bytes; i += row.pixel_bytes) {
    const __m128i above = _mm_cvtepu8_epi16(load_pixel(row.above + i));
    const __m128i known = _mm_sub_epi16(_mm_mullo_epi16(corner, _mm_set1_epi16(3)), above);
    const __m128i threshold = _mm_sub_epi16(known, left);
    const __m128i lesser = _mm_min_epi16(left, above);
    const __m128i greater = _mm_max_epi16(left, above);
    const __m128i unless_low = _mm_blendv_epi8(lesser, corner, _mm_cmpgt_epi16(greater, threshold));
    const __m128i predicted = _mm_blendv_epi8(greater, unless_low, _mm_cmpgt_epi16(threshold, lesser));
    left = _mm_add_epi8(predicted, _mm_cvtepu8_epi16(load_pixel(row.in + i)));
    corner = above;
    store_pixel(row.out + i, _mm_packus_epi16(left, left));
  }
}

void unfilter_sse41(const FilteredRow& row) {
  switch (row.filter) {
    case PngFilter::sub:
      return undo_sub(row);
    case PngFilter::average:
      return undo_average(row);
    case PngFilter::paeth:
      return undo_paeth(row);
    default:
      return unfilter_portable(row);  // The compiler vectorises the other two.
  }
}

}  // namespace

Unfilter vector_unfilter() { return cv::checkHardwareSupport(CV_CPU_SSE4_1) ? unfilter_sse41 : nullptr; }

}  // namespace tilewright

#else

tilewright::Unfilter tilewright::vector_unfilter() { return nullptr; }

#endif
