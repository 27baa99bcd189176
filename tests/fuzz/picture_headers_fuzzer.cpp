#include "core/error.hpp"
#include "core/image/formats/plain_bmp.hpp"
#include "core/image/formats/stb_picture.hpp"
#include "core/image/formats/tiff_tags.hpp"
#include "core/image/png/png_extras.hpp"
#include "tests/fuzz/require.hpp"
#include "world/terrain/geotiff_place.hpp"

using namespace tilewright;

namespace {

void read_as_bmp(ByteView file) {
  constexpr std::size_t most_pixels = 1'000'000;
  const PixelSize size = size_of_bmp(file);
  if (size.area() > most_pixels) return;
  require(StbPicture(file, PictureType::bmp, Alpha::keep).cropped(PixelRect::covering(size)).size() == size);
}

void read_as_tiff(const FileParts& file) {
  const TiffTags tags(file);
  static_cast<void>(tags.no_data());
  Heights heights{2, 2, {}, {1}, {1}, {1, 2, 3, 4}};
  place_by_geotiff(heights, tags);
  static_cast<void>(heights.slope_at({{1}, {1}}));
  refuse_rare_tiff(tags);
}

}  // namespace

/// What we read of pictures ourselves: a BMP's header and runs, TIFF's and GeoTIFF's tags, and a PNG's Exif.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView bytes(data, size);
  try {
    const PictureType type = type_of_picture(bytes, "");
    if (type == PictureType::bmp) read_as_bmp(bytes);
    if (type == PictureType::tiff) read_as_tiff(FileParts(bytes));
    if (type == PictureType::png) read_png_extras(FileParts(bytes));
  } catch (const FormatError&) {
    return 0;
  }
  return 0;
}
