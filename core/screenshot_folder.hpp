#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/reporter.hpp"
#include "core/screenshot_name.hpp"
#include "core/units.hpp"

namespace tilewright {

/// What a folder holds for one camera position. Paths are from that folder, and empty if there is no such
/// file.
struct Screenshot {
  std::string file;
  bool is_crop = false;
  /// Another file of the same kind has this position, and would take over if this one were deleted.
  bool has_rival = false;
  std::string marker;  ///< The .done file.
};

struct ScreenshotFolder {
  std::filesystem::path folder;
  std::string prefix;
  std::map<CameraPosition, Screenshot> shots;
};

/// Lists the screenshots of `prefix`, or else of the commonest prefix, and warns of those that it passes
/// over. Opens no picture.
ScreenshotFolder scan_screenshots(const std::filesystem::path& folder,
                                  const std::optional<std::string>& prefix, Reporter& reporter);

/// The positions of all .done markers, under any prefix. None if the folder is gone.
std::set<CameraPosition> marked_positions(const std::filesystem::path& folder);

/// What a marker remembers of a deleted screenshot. A marker that a user made has nothing.
struct MarkerNote {
  std::string fingerprint;
  std::optional<PixelSize> frame;
};

std::string marker_text(const Screenshot& deleted, std::string_view fingerprint, PixelSize frame);
/// Throws InputError.
MarkerNote note_in_marker(const std::filesystem::path& marker);

}  // namespace tilewright
