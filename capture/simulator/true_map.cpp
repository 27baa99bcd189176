#include "capture/simulator/true_map.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"

namespace tilewright {
namespace {

template <typename Value>
cv::Mat_<Value> seen_from_above(const Raster<Value>& raster, const WorldRect& area, Metres pixel,
                                cv::Size size) {
  const cv::Point2d first = raster.cell_at({(area.west + pixel / 2).value, (area.north - pixel / 2).value});
  const double cells = pixel.value / raster.cell;
  cv::Mat_<Value> seen;
  cv::warpAffine(raster.cells, seen, cv::Matx23d(cells, 0, first.x, 0, cells, first.y), size,
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return seen;
}

template <typename Value, typename ToColour>
Image picture_of(const cv::Mat_<Value>& values, ToColour to_colour) {
  Image picture({values.cols, values.rows}, Image::rgb);
  cv::Mat3b pixels = as_matrix(picture);
  std::transform(values.begin(), values.end(), pixels.begin(), to_colour);
  return picture;
}

}  // namespace

Sight true_sight(const Simulation& settings, const Island& island) {
  const auto side = static_cast<int>(std::lround(settings.pitch().value));
  const Metres pixel{1.0 * settings.step / side};
  const cv::Size size(settings.columns * side, settings.rows * side);
  const WorldRect area = settings.area();
  Sight sight;
  sight.colours = seen_from_above(island.colours, area, pixel, size);
  if (island.solids) {
    sight.heights = seen_from_above(island.terrain, area, pixel, size);
    const Spot centre((area.west + area.east).value / 2, (area.south + area.north).value / 2);
    draw_solids(DownwardView::orthographic(centre, pixel, size), *island.solids, sight);
  }
  return sight;
}

Image colours_picture(const Sight& sight) { return picture_of(sight.colours, std::identity()); }

Image kinds_picture(const Sight& sight) {
  return picture_of(sight.kinds, [](std::uint8_t kind) {
    return cv::Vec3b(kind == Sight::building ? 255 : 0, kind == Sight::tree ? 255 : 0, 0);
  });
}

Image heights_picture(const Sight& sight) {
  return picture_of(sight.heights, [](float metres) {
    const long code = std::lround((metres + 32768.0) * 256);
    return cv::Vec3b(static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
                     static_cast<std::uint8_t>(code));
  });
}

}  // namespace tilewright
