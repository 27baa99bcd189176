#pragma once

#include <map>
#include <set>

#include "core/error.hpp"
#include "core/reporter.hpp"
#include "core/tiles/tile_index.hpp"
#include "crop/grid/camera_grid.hpp"
#include "crop/grid/picture_grid.hpp"
#include "pipeline/options.hpp"

// This folder has `capture status`. Start with find_capture_status; coverage_map.hpp draws its result, and
// reshoot_plan.hpp turns it into a capture plan.

namespace tilewright {

enum class Presence { present, missing, damaged };

struct CaptureStatus {
  std::string prefix;
  CameraGrid grid;
  PictureGrid place;
  /// The editor's script can shoot a position again only if the names are whole metres.
  bool is_in_whole_metres = true;
  std::optional<PixelSize> frame;         ///< Unset if there is no whole screenshot.
  std::map<TileIndex, Presence> cameras;  ///< Every camera that is expected.
  std::map<TileIndex, InputError> faults;
  /// The missing cameras that the plan shoots again, and that still have their earlier screenshot.
  std::set<TileIndex> not_reshot;
  std::size_t unexpected = 0;
  /// The pitch, if it was asked for and could be measured.
  std::optional<Pixels> pitch;

  [[nodiscard]] std::vector<NamedPosition> positions(Presence presence) const;
  /// The range around the expected cameras.
  [[nodiscard]] TileRange range() const;
  [[nodiscard]] WorldRect ground() const;
};

/// Reads every screenshot, and judges it as `build` would. It expects the plan's positions, or the map's
/// cells, or else the rectangle of what is there.
CaptureStatus find_capture_status(const std::filesystem::path& folder, const CropOptions& options,
                                  bool measures_pitch, const Run& run);

}  // namespace tilewright
