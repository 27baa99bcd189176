#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>

#include "core/screenshot_name.hpp"
#include "core/units.hpp"

namespace tilewright {

/// A simulated capture. The map runs from (0, 0) to columns x rows cells, with a camera over each cell's
/// centre.
struct Simulation {
  int columns = 10;
  int rows = 8;
  int step = 100;  ///< Whole metres, like the names.
  PixelSize size{1280, 720};
  double fov = 15;       ///< Vertical, in degrees.
  Metres altitude{950};  ///< Above the ground under the camera.
  Metres relief{30};     ///< About the highest hill. At 0 everything is flat.
  double exposure = 0;   ///< Each screenshot's gain is 1, give or take up to this.
  double vignette = 0;   ///< The share of light lost in the corners.
  double grain = 1;      ///< Noise, in grey levels.
  double waves = 1.5;    ///< Ripples that are new in each screenshot, in grey levels.
  Metres sway;           ///< How far treetops move between screenshots.
  Metres house_height{6};
  bool has_fixed_height = false;  ///< The altitude is above the sea, for every camera.
  bool has_no_trees = false;
  bool writes_true_map = false;
  int seed = 1;
  std::string prefix = "island";

  [[nodiscard]] Pixels focal_length() const {
    return {size.height / 2.0 / std::tan(fov / 2 * std::numbers::pi / 180)};
  }
  [[nodiscard]] Pixels pitch() const { return focal_length() * (step / altitude.value); }
  [[nodiscard]] Extent extent() const { return {{1.0 * columns * step}, {1.0 * rows * step}}; }
  [[nodiscard]] CameraPosition camera(int column, int row) const {
    return {std::int64_t{column} * step + step / 2, std::int64_t{row} * step + step / 2};
  }
};

}  // namespace tilewright
