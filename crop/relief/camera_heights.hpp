#pragma once

#include <cmath>
#include <numbers>

#include "core/digest.hpp"
#include "core/units.hpp"

namespace tilewright {

constexpr double usual_fov = 15;

/// How far below a camera the ground lies that moves by `pitch` in a `step`. `fov` is vertical, in degrees.
inline Metres altitude_for(Pixels pitch, Metres step, PixelSize frame, double fov) {
  const Pixels focal_length{frame.height / 2.0 / std::tan(fov / 2 * std::numbers::pi / 180)};
  return step * (focal_length / pitch);
}

/// How high the cameras were, in the terms of one file of heights.
struct CameraHeights {
  enum class Above { terrain, zero };

  Above above = Above::terrain;
  Metres height;
  /// Stands for the heights and the field of view that this was fitted to.
  Digest basis;
};

}  // namespace tilewright
