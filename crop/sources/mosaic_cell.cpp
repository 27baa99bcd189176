#include "crop/sources/mosaic_cell.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "crop/balance/apply_exposure.hpp"
#include "crop/checks/frame_check.hpp"
#include "crop/sources/mosaic_layout.hpp"

namespace tilewright {
namespace {

/// The part of the frame that a cell's file shows. A crop lies in the middle of the frame, and a picture that
/// ends with the map lies at its start.
PixelRect cell_in_frame(const GridPictures& pictures, const Mosaic::Settings& settings, TileIndex cell,
                        const PictureFile& file) {
  const PixelSize size = file.size();
  const PixelSize frame = settings.frame;
  if (pictures.picture_of(cell)->is_crop)
    return {(frame.width - size.width) >> 1, (frame.height - size.height) >> 1, size.width, size.height};
  const auto& [cells, pitch, padding] = settings.shape;
  const bool ends_in_north = cell.z == cells.north_east.z && pictures.lattice().first_row == FirstRow::south;
  const bool may_be_narrow = cell.x == cells.north_east.x && pictures.files().naming.counts_cells;
  const bool may_be_low =
      pictures.files().naming.counts_cells && (ends_in_north || cell.z == cells.south_west.z);
  if ((size.width == frame.width || (may_be_narrow && size.width < frame.width)) &&
      (size.height == frame.height || (may_be_low && size.height < frame.height))) {
    return {0, ends_in_north ? frame.height - size.height : 0, size.width, size.height};
  }
  throw InputError(file.path(),
                   fmt::format("it is {} pixels and the others are {}", to_text(size), to_text(frame)),
                   "Replace it with a picture of that size");
}

void correct_cell(const GridPictures& pictures, const Mosaic::Settings& settings, TileIndex cell,
                  DecodedCell& decoded) {
  const auto [across, down] = settings.shape.pitch;
  const cv::Rect2d ground(decoded.corner.x / across.value - (cell.x + 0.5),
                          decoded.corner.y / down.value + (cell.z + 0.5),
                          decoded.image.width() / across.value, decoded.image.height() / down.value);
  correct_exposure(decoded.image, ground, 1, settings.balance.value(), pictures.lattice().camera_of(cell));
}

}  // namespace

DecodedCell decode_cell(const GridPictures& pictures, const Mosaic::Settings& settings, TileIndex cell,
                        int margin) {
  const MosaicLayout layout{settings.shape, settings.cut};
  const PictureFile file = pictures.file_of(cell);
  const PixelRect place = cell_in_frame(pictures, settings, cell, file);
  const auto [across, down] = settings.shape.pitch;
  const auto before_cell = [&](int side, Pixels pitch) {
    return layout.has_whole_pitch() ? std::floor((side - pitch.value) / 2) : (side - pitch.value) / 2;
  };
  const CanvasPoint file_corner(
      cell.x * across.value - before_cell(settings.frame.width, across) + place.left,
      -(cell.z + 1.0) * down.value - before_cell(settings.frame.height, down) + place.top);

  const cv::Rect2d needed = layout.area_of_cell(cell) - file_corner;
  const cv::Rect whole(0, 0, place.width, place.height);
  if (needed.x < -0.5 || needed.y < -0.5 || needed.br().x > whole.width + 0.5 ||
      needed.br().y > whole.height + 0.5) {
    throw InputError(
        file.path(),
        fmt::format("it is {} pixels, which is less than its part of the map", to_text(file.size())),
        "Check the pitch, or supply the whole picture");
  }
  const cv::Rect window =
      whole & cv::Rect(cv::Point(cvFloor(needed.x) - margin, cvFloor(needed.y) - margin),
                       cv::Point(cvCeil(needed.br().x) + margin, cvCeil(needed.br().y) + margin));
  DecodedCell decoded{file.read(to_pixel_rect(window), settings.alpha),
                      file_corner + cv::Point2d(window.tl())};
  if (settings.check != nullptr && file.size() == settings.frame)
    settings.check->check(cell, file, decoded.image, to_pixel_rect(window));
  if (settings.balance) correct_cell(pictures, settings, cell, decoded);
  return decoded;
}

}  // namespace tilewright
