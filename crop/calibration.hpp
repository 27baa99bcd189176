#pragma once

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
  int pairs_matched = 0;  ///< All whose overlap was found, those over treetops and roofs included.
  Pixels spread;          ///< The standard deviation of `pairs`.
  std::vector<SampledShot> sampled_shots;
  /// What a plain crop typically leaves at the seams of those pairs.
  Pixels seam_jump;
  double uneven_light = 0;  ///< A share.
};

/// All that is inferred from a capture as a whole. Only the pitch is required of a file.
struct Calibration {
  static constexpr int format_version = 1;

  PerAxis<Pixels> pitch;  ///< How far the ground moves between neighbouring screenshots.
  std::optional<PerAxis<Metres>> step;
  std::optional<NamedPosition> phase;
  std::optional<FirstRow> first_row;  ///< Only for columns and rows, and where it is north.
  std::optional<PixelSize> picture_size;
  std::optional<Measurement> measurement;  ///< Nothing if the user gave the pitch.
  std::optional<Sea> sea;
  std::optional<Degrees> fov;  ///< Only with --relief.
  std::optional<CameraHeights> cameras;
  std::optional<Balance> balance;
};

Json to_json(NamedPosition position);
Json to_json(const Calibration& calibration);
Calibration read_calibration(const std::filesystem::path& path);
void write_calibration(const std::filesystem::path& path, const Calibration& calibration);

}  // namespace tilewright
