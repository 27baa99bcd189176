#include "world/terrain/raster_heights.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/image/formats/grey_samples.hpp"
#include "core/image/formats/unsupported_picture.hpp"
#include "core/image/png/png_chunks.hpp"
#include "core/io/file_reader.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "world/terrain/geotiff_place.hpp"
#include "world/terrain/no_data.hpp"
#include "world/terrain/placing.hpp"

namespace tilewright {
namespace {

const Extent& extent_to_cover(const std::filesystem::path& path, const std::optional<Extent>& extent) {
  if (!extent)
    throw UsageError(to_text(path) +
                     " has no position in metres, so --map or --extent must say what it covers");
  return *extent;
}

Heights unplaced(GreySamples grey) {
  return {grey.size.width, grey.size.height, {}, {}, {}, std::move(grey.values)};
}

[[noreturn]] void refuse_colours() {
  throw UnsupportedPicture("it is a picture in colour, and heights are levels of grey",
                           "Export the heights in grey, without a colour ramp or Terrain-RGB packing");
}

Heights read_png_heights(const std::filesystem::path& path, const Extent& extent, Reporter& reporter) {
  const Bytes file = read_file(path, limits::data_file_bytes);
  const PngHeader header = read_png_chunks(file).header;
  GreySamples grey = read_grey_samples(FileParts(ByteView(file)), PictureType::png);
  if (grey.has_colour && header.bit_depth < 16) refuse_colours();
  if (grey.has_colour) reporter.warn(to_text(path) + " is in colour, and its red is taken for the height");
  Heights heights = unplaced(std::move(grey));
  spread_over(heights, extent);
  return heights;
}

Heights read_tiff_heights(const std::filesystem::path& path, const std::optional<Extent>& extent,
                          Reporter& reporter) {
  const FileParts file(path);
  const TiffTags tags(file);
  GreySamples grey = read_grey_samples(file, PictureType::tiff);
  if (grey.has_colour) refuse_colours();
  Heights heights = unplaced(std::move(grey));
  const std::optional<double> no_data = tags.no_data();
  for (float& sample : heights.samples) sample = sample_of(sample, no_data);

  const GeoTiffPlace place = place_by_geotiff(heights, tags);
  if (place == GeoTiffPlace::placed) {
    move_from_terrain_builder(heights, extent.value_or(Extent{}).origin.x);
    return heights;
  }
  spread_over(heights, extent_to_cover(path, extent));
  if (place == GeoTiffPlace::in_degrees)
    reporter.warn(to_text(path) + " is placed in degrees, so it is taken to cover the map");
  return heights;
}

/// Whether the samples make smoother ground with their bytes swapped. In the wrong order, the low bytes make
/// it noise.
bool is_smoother_swapped(ByteView file) {
  double as_stored = 0;
  double swapped = 0;
  for (std::size_t i = 2; i + 1 < file.size(); i += 2) {
    const int first = file[i] - file[i - 2];
    const int second = file[i + 1] - file[i - 1];
    as_stored += std::abs(first + 256 * second);
    swapped += std::abs(256 * first + second);
  }
  // Eight-bit levels that were shifted up have no low bytes, and look smooth either way.
  bool has_low_bytes = false;
  for (std::size_t i = 0; i < file.size() && !has_low_bytes; i += 2) has_low_bytes = file[i] != file[0];
  return has_low_bytes && 4 * swapped < as_stored;
}

}  // namespace

Heights read_height_picture(const std::filesystem::path& path, PictureType type,
                            const std::optional<Extent>& extent, Reporter& reporter) {
  return type == PictureType::png ? read_png_heights(path, extent_to_cover(path, extent), reporter)
                                  : read_tiff_heights(path, extent, reporter);
}

Heights read_raw_heights(const std::filesystem::path& path, const std::optional<Extent>& extent,
                         Reporter& reporter) {
  const Extent& ground = extent_to_cover(path, extent);
  const Bytes file = read_file(path, limits::data_file_bytes);
  if (file.size() % 2 != 0) throw FormatError("it has an odd number of bytes, so it is not 16-bit samples");
  const PixelSize size = size_for_shape(file.size() / 2, ground);
  Heights heights{size.width, size.height, {}, {}, {}, std::vector<float>(size.area())};
  for (std::size_t i = 0; i < heights.samples.size(); ++i)
    heights.samples[i] = static_cast<float>(little_endian(ByteView(file).subspan(2 * i, 2)));
  spread_over(heights, ground);
  if (is_smoother_swapped(file)) {
    reporter.warn(to_text(path) +
                  " is read low byte first, and looks like noise that way. Export it in Windows byte order");
  }
  return heights;
}

}  // namespace tilewright
