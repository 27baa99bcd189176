#include "core/png_unfilter.hpp"

#include <cstdlib>
#include <cstring>

namespace tilewright {
namespace {

int paeth(int left, int above, int corner) {
  const int to_left = std::abs(above - corner);
  const int to_above = std::abs(left - corner);
  const int to_corner = std::abs(left + above - 2 * corner);
  if (to_left <= to_above && to_left <= to_corner) return left;
  return to_above <= to_corner ? above : corner;
}

template <typename Predict>
void add_predictions(FilteredRow row, Predict predict) {
  const std::size_t back = row.pixel_bytes;
  for (std::size_t i = 0; i < back; ++i) {
    row.out[i] = static_cast<std::uint8_t>(row.in[i] + predict(0, row.above[i], 0));
  }
  for (std::size_t i = back; i < row.bytes; ++i) {
    row.out[i] =
        static_cast<std::uint8_t>(row.in[i] + predict(row.out[i - back], row.above[i], row.above[i - back]));
  }
}

}  // namespace

void unfilter_portable(const FilteredRow& row) {
  switch (row.filter) {
    case PngFilter::none:
      std::memcpy(row.out, row.in, row.bytes);
      return;
    case PngFilter::sub:
      return add_predictions(row, [](int left, int /*above*/, int /*corner*/) { return left; });
    case PngFilter::up:
      return add_predictions(row, [](int /*left*/, int above, int /*corner*/) { return above; });
    case PngFilter::average:
      return add_predictions(row, [](int left, int above, int /*corner*/) { return (left + above) / 2; });
    case PngFilter::paeth:
      return add_predictions(row, [](int left, int above, int corner) { return paeth(left, above, corner); });
  }
}

}  // namespace tilewright
