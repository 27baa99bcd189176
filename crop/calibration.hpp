#pragma once

// The crop stage turns screenshots and other pictures into LOD 0 tiles. Start with Calibration, below, which
// holds what is measured once for a capture, and then with sources/screenshot_source.hpp.
//
// grid/ places pictures on a lattice, and pitch/ measures how far apart they are in pixels. sources/ cuts
// tiles as they are. ortho/ makes corrected tiles, with the help of relief/ and balance/. checks/ finds bad
// screenshots and measures seams.

#include <filesystem>
#include <optional>
#include <vector>

#include "core/digest.hpp"
#include "core/json/json.hpp"
#include "core/shots/naming.hpp"
#include "core/tiles/sea.hpp"
#include "crop/balance/balance.hpp"
#include "crop/grid/camera_grid.hpp"
#include "crop/relief/camera_heights.hpp"

namespace tilewright {

/// A screenshot that a measurement rests on. When all of them have changed, the capture is a new one.
struct SampledShot {
  NamedPosition camera;
  Digest content;
};

struct Measurement {
  static constexpr std::size_t max_sampled_shots = 4;

  int pairs = 0;          ///< The pairs of neighbours that the pitch rests on.
  int pairs_matched = 0;  ///< All pairs that matched, including those over treetops and roofs.
  Pixels spread;          ///< The standard deviation of the pitch over `pairs`.
  std::vector<SampledShot> sampled_shots;
  /// What a plain crop typically leaves at the seams of those pairs.
  Pixels seam_jump;
  double uneven_light = 0;  ///< The typical difference in brightness at a seam, as a share.
};

/// All that is inferred from a capture as a whole. In a calibration file, only the pitch is required.
struct Calibration {
  static constexpr int format_version = 1;

  PerAxis<Pixels> pitch;  ///< How far the ground moves between neighbouring screenshots.
  std::optional<PerAxis<Metres>> step;
  std::optional<NamedPosition> phase;
  /// Set only for pictures named by column and row, and only if row 0 is the northern one.
  std::optional<FirstRow> first_row;
  std::optional<PixelSize> picture_size;
  std::optional<Measurement> measurement;  ///< Absent if the user gave the pitch.
  std::optional<Sea> sea;
  std::optional<Degrees> fov;  ///< Set only with --relief.
  std::optional<CameraHeights> cameras;
  std::optional<Balance> balance;
};

Json to_json(NamedPosition position);
Json to_json(const Calibration& calibration);
Calibration read_calibration(const std::filesystem::path& path);
void write_calibration(const std::filesystem::path& path, const Calibration& calibration);

}  // namespace tilewright
