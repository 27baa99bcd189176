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

namespace tilewright {

/// What a folder holds for one camera position. Paths are from that folder, and empty if there is no such
/// file.
struct Screenshot {
  std::string file;
  bool is_crop = false;
  /// Another file of the same kind has this position, and would take over if this one were deleted.
  bool has_rival = false;
  std::string tombstone;  ///< The .done file.
};

struct ScreenshotFolder {
  std::filesystem::path folder;
  std::string prefix;
  std::map<NamedPosition, Screenshot> shots;
  Naming naming;
  std::vector<SkippedPictures> skipped;
};

/// Lists the pictures that `names` matches. Without it, it takes the naming that fits the most files, and
/// of <prefix>_<x>_<z> those of `prefix` or else of the commonest one. Opens no picture.
ScreenshotFolder scan_screenshots(const std::filesystem::path& folder,
                                  const std::optional<NamePattern>& names,
                                  const std::optional<std::string>& prefix);

/// Whether any picture is more than a crop.
bool has_whole_screenshot(const ScreenshotFolder& files);

/// The prefix of each .done tombstone, by its position. None if the folder is gone.
std::map<NamedPosition, std::string> marked_positions(const std::filesystem::path& folder);

/// What a tombstone remembers of a deleted screenshot. A tombstone that a user made has nothing.
struct TombstoneNote {
  std::string fingerprint;
  std::optional<PixelSize> frame;
};

std::string tombstone_text(const Screenshot& deleted, std::string_view fingerprint, PixelSize frame);
/// Throws InputError.
TombstoneNote read_tombstone(const std::filesystem::path& tombstone);

}  // namespace tilewright
