#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/shots/naming.hpp"
#include "core/shots/screenshot_name.hpp"
#include "core/shots/skipped_pictures.hpp"
#include "core/units.hpp"

// This folder describes a capture's files without decoding a picture: the screenshots' names, the capture
// plan, the camera and its log. Start with scan_screenshots, which lists a folder by camera position.

namespace tilewright {

/// What a folder holds for one camera position. Paths are from that folder, and empty if there is no such
/// file.
struct Screenshot {
  std::string file;
  bool is_crop = false;
  /// Another file of the same kind has this position, and would take over if this one were deleted.
  bool has_rival = false;
  std::string tombstone;  ///< The .done file that stands for a deleted screenshot.
};

struct ScreenshotFolder {
  std::filesystem::path folder;
  std::string prefix;
  std::map<NamedPosition, Screenshot> shots;
  Naming naming;
  std::vector<SkippedPictures> skipped;
};

/// Lists the pictures whose paths match `names`. The default is the naming that fits the most files. Among
/// names of the form <prefix>_<x>_<z>, it takes those with `prefix`, or else with the commonest one.
ScreenshotFolder scan_screenshots(const std::filesystem::path& folder,
                                  const std::optional<NamePattern>& names,
                                  const std::optional<std::string>& prefix);

/// Whether the folder has a whole screenshot, and not only crops and tombstones.
bool has_whole_screenshot(const ScreenshotFolder& files);

/// The prefix of each tombstone in a folder, by its position. Empty if the folder is gone.
std::map<NamedPosition, std::string> tombstones_in(const std::filesystem::path& folder);

/// What a tombstone remembers of a deleted screenshot. It is empty in a tombstone that a user made.
struct TombstoneNote {
  std::string fingerprint;
  std::optional<PixelSize> frame;
};

std::string tombstone_text(const Screenshot& deleted, std::string_view fingerprint, PixelSize frame);
/// Throws InputError if the file cannot be read.
TombstoneNote read_tombstone(const std::filesystem::path& tombstone);

}  // namespace tilewright
