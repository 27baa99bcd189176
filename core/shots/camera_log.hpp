#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "core/shots/screenshot_name.hpp"
#include "core/units.hpp"

namespace tilewright {

// cameras.log, in which the editor's script notes where the camera really was.

constexpr std::string_view camera_log_name = "cameras.log";
constexpr std::string_view camera_log_header = "tilewright-cameras 1\n";

struct LoggedCamera {
  WorldPoint position;
  Metres height;
  PixelSize screen;
  /// The position that was shot just before. If the editor lags, the screenshot shows that view again.
  std::optional<NamedPosition> previous;
};

using CameraLog = std::map<NamedPosition, LoggedCamera>;

/// The last entry for each position of this prefix, or none if the folder has no log. An incomplete line is
/// skipped, since the script may be writing it. Throws Error if a later release's script wrote the log.
CameraLog read_camera_log(const std::filesystem::path& folder, std::string_view prefix);

std::string camera_log_line(std::string_view prefix, CameraPosition planned, const LoggedCamera& camera);

}  // namespace tilewright
