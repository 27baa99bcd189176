#include "world/terrain/geotiff_place.hpp"

#include <cmath>

#include "core/error.hpp"
#include "world/terrain/placing.hpp"

namespace tilewright {
namespace {

enum class GeoKey { model_type = 1024, raster_type = 1025 };

/// The directory has four numbers of header and four for each key: its id, two of storage, and its value.
bool geo_key_is(const TiffTags& tags, GeoKey key, int value) {
  const std::vector<double> keys = tags.numbers(TiffTag::geo_key_directory);
  for (std::size_t at = 4; at + 4 <= keys.size(); at += 4) {
    if (keys[at] == static_cast<int>(key)) return keys[at + 3] == value;
  }
  return false;
}

/// The world's position at the raster's 0,0, and its change with each column and each row.
struct RasterToWorld {
  WorldPoint start;
  Metres east;
  Metres north;
};

std::optional<RasterToWorld> raster_to_world(const TiffTags& tags) {
  const std::vector<double> scale = tags.numbers(TiffTag::model_pixel_scale);
  const std::vector<double> tie = tags.numbers(TiffTag::model_tiepoint);
  const std::vector<double> matrix = tags.numbers(TiffTag::model_transformation);
  if (scale.size() >= 2 && tie.size() >= 6)
    return RasterToWorld{
        {{tie[3] - tie[0] * scale[0]}, {tie[4] + tie[1] * scale[1]}}, {scale[0]}, {-scale[1]}};
  if (matrix.size() == 16 && matrix[1] == 0 && matrix[4] == 0)
    return RasterToWorld{{{matrix[3]}, {matrix[7]}}, {matrix[0]}, {matrix[5]}};
  if (matrix.empty() && tie.empty()) return std::nullopt;
  throw FormatError("it is rotated or placed by control points, and gdalwarp must first turn it north up");
}

}  // namespace

GeoTiffPlace place_by_geotiff(Heights& heights, const TiffTags& tags) {
  constexpr int geographic = 2;
  constexpr int pixel_is_point = 2;
  const std::optional<RasterToWorld> place = raster_to_world(tags);
  if (!place) return GeoTiffPlace::none;
  if (place->north > Metres{}) flip_rows(heights);
  if (geo_key_is(tags, GeoKey::model_type, geographic)) return GeoTiffPlace::in_degrees;

  const double inset = geo_key_is(tags, GeoKey::raster_type, pixel_is_point) ? 0 : 0.5;
  const int northern_row = place->north > Metres{} ? heights.rows - 1 : 0;
  heights.north_west = {place->start.x + place->east * inset,
                        place->start.z + place->north * (northern_row + inset)};
  heights.cell_x = place->east;
  heights.cell_z = {std::abs(place->north.value)};
  require_sane_place(heights);
  return GeoTiffPlace::placed;
}

}  // namespace tilewright
