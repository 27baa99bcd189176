#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/image/png/png_window.hpp"
#include "tests/fuzz/require.hpp"

using namespace tilewright;

namespace {

constexpr std::size_t settings_bytes = 7;

/// Random bytes never pass a CRC, so they are put in sound chunks: as the zlib stream, or as the rows inside
/// one.
Bytes wrap_in_png(ByteView settings, ByteView data) {
  Bytes stream;
  if (settings[2] % 2 == 0) {
    const auto low = static_cast<std::uint8_t>(data.size());
    const auto high = static_cast<std::uint8_t>(data.size() >> 8);
    append(stream, std::array<std::uint8_t, 7>{0x78, 1, 1, low, high, static_cast<std::uint8_t>(~low),
                                               static_cast<std::uint8_t>(~high)});
  }
  append(stream, data);
  Bytes file;
  append(file, bytes_of(png_signature));
  append_png_chunk(file, "IHDR",
                   std::array<std::uint8_t, 13>{0, 0, 0, settings[0], 0, 0, 0, settings[1], 8,
                                                settings[2] < 128 ? PngHeader::rgb : PngHeader::rgba});
  for (ByteView rest = stream; !rest.empty();) {
    const std::size_t length = std::min<std::size_t>(rest.size(), 1 + settings[3] * settings[3]);
    append_png_chunk(file, "IDAT", rest.first(length));
    rest = rest.subspan(length);
  }
  append_png_chunk(file, "IEND", {});
  return file;
}

void decode_both_ways(ByteView file, ByteView settings) {
  try {
    const PngChunks png = read_png_chunks(file);
    const auto [width, height] = png.header.size;
    if (!png.header.is_plain() || png.header.size.area() > 1'000'000) return;
    PixelRect window{settings[4] % width, settings[5] % height};
    window.width = 1 + settings[6] % (width - window.left);
    window.height = 1 + settings[6] % (height - window.top);
    const Image portable = read_png_window(png, window, Image::rgba, unfilter_portable);
    require(std::ranges::equal(portable.bytes(), read_png_window(png, window, Image::rgba).bytes()));
  } catch (const FormatError&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView input(data, size);
  if (size < settings_bytes) return 0;
  decode_both_ways(input, input.last(settings_bytes));
  decode_both_ways(wrap_in_png(input, input.subspan(settings_bytes)), input);
  return 0;
}
