#include "core/png_window.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>

#include "core/error.hpp"

namespace tilewright {
namespace {

/// Rows are inflated in strips of about this size, so that they are still in the cache when unfiltered.
constexpr std::size_t strip_bytes = 400'000;

/// Inflates a zlib stream that is spread over chunks. Its own checksum covers rows that are never inflated;
/// the chunks' CRCs stand in for it.
class Inflater {
 public:
  explicit Inflater(std::span<const ByteView> chunks)
      : chunks_(chunks), state_(std::make_unique_for_overwrite<inflate_state>()) {
    isal_inflate_init(state_.get());
    const unsigned method = take_byte();
    const unsigned flags = take_byte();
    if (method % 16 != 8 || (method * 256 + flags) % 31 != 0 || (flags & 0x20) != 0) fail();
  }

  void read(std::uint8_t* to, std::size_t count) {
    state_->next_out = to;
    state_->avail_out = static_cast<std::uint32_t>(count);
    while (true) {
      if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) fail();
      if (state_->avail_out == 0) return;
      if (state_->block_state == ISAL_BLOCK_FINISH || state_->avail_in != 0) fail();
      next_chunk();
    }
  }

 private:
  [[noreturn]] static void fail() { throw FormatError("the PNG's compressed data is damaged or ends early"); }

  void next_chunk() {
    if (chunks_.empty()) fail();
    state_->next_in = const_cast<std::uint8_t*>(chunks_.front().data());
    state_->avail_in = static_cast<std::uint32_t>(chunks_.front().size());
    chunks_ = chunks_.subspan(1);
  }

  unsigned take_byte() {
    if (state_->avail_in == 0) next_chunk();
    --state_->avail_in;
    return *state_->next_in++;
  }

  std::span<const ByteView> chunks_;
  std::unique_ptr<inflate_state> state_;
};

PngFilter filter_of(const std::uint8_t* row) {
  if (*row > static_cast<std::uint8_t>(PngFilter::paeth))
    throw FormatError("the PNG has an unknown row filter");
  return static_cast<PngFilter>(*row);
}

}  // namespace

Image read_png_window(const PngChunks& png, PixelRect window, int channels, Unfilter unfilter) {
  const int stored_channels = png.header.colour_type == PngHeader::rgba ? Image::rgba : Image::rgb;
  const auto pixel_bytes = static_cast<std::size_t>(stored_channels);
  const std::size_t stride = 1 + pixel_bytes * static_cast<std::size_t>(png.header.size.width);
  const std::size_t needed_bytes = pixel_bytes * static_cast<std::size_t>(window.right());
  const int strip_rows = std::min(window.bottom(), static_cast<int>(1 + strip_bytes / stride));

  Inflater inflater(png.image_data);
  Bytes strip(stride * static_cast<std::size_t>(strip_rows) + FilteredRow::slack);
  std::vector<std::uint8_t> above(needed_bytes + FilteredRow::slack);
  std::vector<std::uint8_t> current(above.size());
  Image image(window.size(), channels);

  for (int first = 0; first < window.bottom(); first += strip_rows) {
    const int end = std::min(first + strip_rows, window.bottom());
    const auto row_at = [&](int y) { return strip.data() + stride * static_cast<std::size_t>(y - first); };
    inflater.read(strip.data(), stride * static_cast<std::size_t>(end - first));

    // A row that does not look up cuts the window off from all the rows before it.
    int start = std::clamp(window.top, first, end - 1);
    while (start > first && filter_of(row_at(start)) > PngFilter::sub) --start;

    for (int y = start; y < end; ++y) {
      unfilter(
          {filter_of(row_at(y)), row_at(y) + 1, above.data(), current.data(), needed_bytes, pixel_bytes});
      if (y >= window.top) {
        copy_pixels(current.data() + pixel_bytes * static_cast<std::size_t>(window.left), stored_channels,
                    image.at(0, y - window.top), channels, window.width);
      }
      above.swap(current);
    }
  }
  return image;
}

}  // namespace tilewright
