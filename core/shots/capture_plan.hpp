#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <chrono>
#include "core/shots/camera.hpp"
#include "core/shots/screenshot_name.hpp"

namespace tilewright {

struct PlannedShot {
  CameraPosition position;
  std::chrono::milliseconds wait{0};  ///< How long the picture settles before the shot.
  bool is_reshoot = false;            ///< The shot is taken even if the position has a file.
};

/// The camera and the positions that the editor's script follows. docs/topics/formats.md describes the file.
struct CapturePlan {
  static constexpr int format_version = 1;

  std::string prefix = "map";
  int step = 100;  ///< In whole metres, like the screenshots' names.
  /// The metres that a site's tile should span, if that is less than the step. The editor's script ignores
  /// it.
  std::optional<int> tile_step;
  Metres altitude{950};
  Degrees fov = default_fov;
  PixelSize screen{2560, 1440};
  Metres far_plane{5000};
  double exposure = 0.025;              ///< The engine's locked brightness. 0 leaves it alone.
  std::chrono::milliseconds hold{200};  ///< The pause after each shot.
  /// The ground of the whole capture, even if this plan only reshoots a few of its positions.
  std::optional<WorldRect> area;
  std::vector<PlannedShot> shots;
  /// The date of the plan's file, if it was read from one. Its reshoots cannot be older.
  std::optional<std::chrono::system_clock::time_point> written;

  [[nodiscard]] Metres step_metres() const { return {1.0 * step}; }
  [[nodiscard]] Pixels pitch() const { return pitch_for(altitude, step_metres(), screen, fov); }
  [[nodiscard]] std::chrono::milliseconds longest_wait() const;
};

/// Whether the editor's script and every file system accept this prefix.
bool is_plain_prefix(std::string_view prefix);

std::string to_text(const CapturePlan& plan);
/// Throws InputError if the file is missing or damaged, and Error if a later release wrote it.
CapturePlan read_plan(const std::filesystem::path& path);

}  // namespace tilewright
