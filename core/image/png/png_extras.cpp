#include "core/image/png/png_extras.hpp"

#include "core/error.hpp"
#include "core/image/formats/tiff_tags.hpp"
#include "core/image/png/png_chunks.hpp"

namespace tilewright {
namespace {

bool exif_asks_for_turn(ByteView exif) {
  // Some writers keep the mark that Exif has in a JPEG.
  constexpr std::string_view jpeg_mark("Exif\0\0", 6);
  const FileParts block(text_of(exif).starts_with(jpeg_mark) ? exif.subspan(jpeg_mark.size()) : exif);
  try {
    return TiffTags(block).integer(TiffTag::orientation, 1) > 1;
  } catch (const FormatError&) {
    return false;  // Damaged Exif does not harm the pixels.
  }
}

}  // namespace

PngExtras read_png_extras(const FileParts& file) {
  constexpr int most_chunks = 1000;
  constexpr std::size_t most_exif_bytes = 65'536;
  PngExtras extras;
  std::uint64_t position = png_signature.size();
  for (int chunk = 0; chunk < most_chunks; ++chunk) {
    const Bytes start = file.read(position, 8);
    if (start.size() < 8 || text_of(start).ends_with("IDAT")) break;
    const std::size_t length = read_big_endian(start.data());
    if (text_of(start).ends_with("tRNS")) extras.has_clear_colour = true;
    if (text_of(start).ends_with("eXIf"))
      extras.is_turned = exif_asks_for_turn(file.read(position + 8, std::min(length, most_exif_bytes)));
    position += length + 12;
  }
  return extras;
}

}  // namespace tilewright
