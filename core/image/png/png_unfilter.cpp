#include "core/image/png/png_unfilter.hpp"

#include <cstdlib>
#include <cstring>

namespace tilewright {
namespace {

struct Row {
  PngFilter filter;
  const std::uint8_t* in;
  const std::uint8_t* above;
  std::uint8_t* out;
  std::size_t bytes;
  std::size_t pixel_bytes;
};

int paeth(int left, int above, int corner) {
  const int to_left = std::abs(above - corner);
  const int to_above = std::abs(left - corner);
  const int to_corner = std::abs(left + above - 2 * corner);
  if (to_left <= to_above && to_left <= to_corner) return left;
  return to_above <= to_corner ? above : corner;
}

template <typename Predict>
void add_predictions(Row row, Predict predict) {
  const std::size_t back = row.pixel_bytes;
  for (std::size_t i = 0; i < back; ++i) {
    row.out[i] = static_cast<std::uint8_t>(row.in[i] + predict(0, row.above[i], 0));
  }
  for (std::size_t i = back; i < row.bytes; ++i) {
    row.out[i] =
        static_cast<std::uint8_t>(row.in[i] + predict(row.out[i - back], row.above[i], row.above[i - back]));
  }
}

void unfilter_row(const Row& row) {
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

}  // namespace

void unfilter_portable(const FilteredRows& rows) {
  for (std::size_t y = 0; y < rows.count; ++y) {
    unfilter_row({rows.filter(y), rows.in_row(y), y == 0 ? rows.above : rows.out_row(y - 1), rows.out_row(y),
                  rows.bytes, rows.pixel_bytes});
  }
}

}  // namespace tilewright
