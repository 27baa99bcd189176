#pragma once

#include <cmath>
#include <cstdint>

#include <string>

#include "core/shots/camera.hpp"
#include "core/shots/screenshot_name.hpp"

namespace tilewright {

/// A simulated capture. The island fills columns x rows cells, with a camera over each cell's
/// centre.
struct Simulation {
  int columns = 10;
  int rows = 8;
  WorldPoint corner;  ///< The south-west corner of the island's area.
  int step = 100;     ///< In whole metres, as the names have them.
  PixelSize size{1280, 720};
  Degrees fov = default_fov;  ///< The vertical field of view.
  Metres altitude{950};       ///< The camera's height above the ground under it.
  Metres relief{30};          ///< Roughly the highest hill. At 0 everything is flat.
  double exposure = 0;        ///< Each screenshot's gain is 1, give or take up to this.
  double vignette = 0;        ///< The share of light lost in the corners.
  double grain = 1;           ///< Noise, in grey levels.
  double waves = 1.5;         ///< Ripples that are new in each screenshot, in grey levels.
  Metres sway;                ///< How far treetops move between screenshots.
  Metres house_height{6};
  bool has_fixed_height = false;  ///< The altitude is above the sea, for every camera.
  bool has_no_trees = false;
  bool is_solid = false;  ///< Trees are made of leaves, and there are towers and barns.
  bool writes_true_map = false;
  int seed = 1;
  std::string prefix = "island";

  [[nodiscard]] Pixels focal_length() const { return tilewright::focal_length(size, fov); }
  [[nodiscard]] Pixels pitch() const { return pitch_for(altitude, {1.0 * step}, size, fov); }
  [[nodiscard]] WorldRect area() const {
    return {corner.x, corner.z, corner.x + Metres{1.0 * columns * step},
            corner.z + Metres{1.0 * rows * step}};
  }
  [[nodiscard]] Extent extent() const {
    return {std::max(area().east, Metres{1}), std::max(area().north, Metres{1})};
  }
  [[nodiscard]] CameraPosition camera(int column, int row) const {
    return {std::llround(corner.x.value) + std::int64_t{column} * step + step / 2,
            std::llround(corner.z.value) + std::int64_t{row} * step + step / 2};
  }
};

constexpr std::string_view truth_file_name = "truth.json";

}  // namespace tilewright
