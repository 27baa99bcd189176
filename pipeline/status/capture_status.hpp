#pragma once

#include <map>

#include "core/error.hpp"
#include "core/reporter.hpp"
#include "core/tiles/tile_index.hpp"
#include "crop/grid/camera_grid.hpp"
#include "crop/grid/picture_grid.hpp"
#include "pipeline/options.hpp"

namespace tilewright {

enum class Presence { present, missing, damaged };

struct CaptureStatus {
  std::string prefix;
  CameraGrid grid;
  PictureGrid place;
  /// Only then can the editor's script shoot a position again.
  bool is_in_whole_metres = true;
  std::optional<PixelSize> frame;         ///< Nothing without a whole screenshot.
  std::map<TileIndex, Presence> cameras;  ///< All that are expected.
  std::map<TileIndex, InputError> faults;
  std::size_t unexpected = 0;
  /// Only if asked for, and if it can be measured.
  std::optional<Pixels> pitch;

  [[nodiscard]] std::vector<NamedPosition> positions(Presence presence) const;
  /// Around the cameras.
  [[nodiscard]] TileRange range() const;
  [[nodiscard]] WorldRect ground() const;
};

/// Reads every screenshot, and judges it as `build` would. It expects the plan's positions, or the map's
/// cells, or else the rectangle of what is there.
CaptureStatus find_capture_status(const std::filesystem::path& folder, const CropOptions& options,
                                  bool measures_pitch, const Run& run);

}  // namespace tilewright
