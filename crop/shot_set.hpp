#pragma once

#include "core/shots/camera_log.hpp"
#include "crop/grid/grid_pictures.hpp"
#include "crop/grid/picture_grid.hpp"

namespace tilewright {

/// A folder of named pictures, with what holds for all of them.
struct Capture : GridPictures {
  /// The size of a whole screenshot, or of a crop if there are only crops.
  PixelSize frame;
  CameraLog log;
  PictureGrid place;

  /// The camera that was shot just before this one, if the camera log says.
  [[nodiscard]] std::optional<TileIndex> shot_before(TileIndex tile) const;

  /// The part of the frame that a file shows. Throws InputError for a whole screenshot of another size.
  [[nodiscard]] PixelRect place_in_frame(const Screenshot& shot, const PictureFile& file) const;

  /// The axes along which neighbours share only a narrow rim, which is then compared without a search for
  /// parallax. A perspective capture that overlaps widely along one axis uses no rims at all.
  [[nodiscard]] PerAxis<bool> compares_rims(PerAxis<Pixels> pitch) const;
};

}  // namespace tilewright
