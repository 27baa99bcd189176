#pragma once

#include <map>
#include <optional>

#include "core/camera_log.hpp"
#include "core/picture_file.hpp"
#include "core/screenshot_folder.hpp"
#include "crop/camera_grid.hpp"

namespace tilewright {

/// A folder of screenshots, with what holds for all of them.
struct Capture {
  ScreenshotFolder files;
  CameraGrid grid;
  /// The size of a whole screenshot; of a crop if there are only crops.
  PixelSize frame;
  CameraLog log;

  /// Those on the grid that have a picture.
  [[nodiscard]] std::vector<TileIndex> cameras_on_disk() const;

  /// Null unless a picture of that tile is in the folder.
  [[nodiscard]] const Screenshot* picture_of(TileIndex tile) const;

  /// The folder must have a picture of that tile.
  [[nodiscard]] std::filesystem::path path_of(TileIndex tile) const;

  /// Lets the disk fetch the picture, if there is one, while the processor is busy with others.
  void expect(TileIndex tile) const;

  /// The camera that was shot just before, if the log tells.
  [[nodiscard]] std::optional<TileIndex> shot_before(TileIndex tile) const;

  /// The part of the frame that a file shows. Throws InputError for a whole screenshot of another size.
  [[nodiscard]] PixelRect place_in_frame(const Screenshot& shot, const PictureFile& file) const;
};

/// How often each size occurs in a bounded, evenly spread sample. Crops count only if nothing else is
/// readable.
std::map<PixelSize, std::size_t> sample_picture_sizes(const ScreenshotFolder& files);

}  // namespace tilewright
