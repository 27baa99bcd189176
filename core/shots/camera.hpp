#pragma once

#include <cmath>
#include <numbers>

#include "core/units.hpp"

namespace tilewright {

// A pinhole camera that looks straight down. A field of view is vertical.

constexpr Degrees default_fov{15};

inline Pixels focal_length(PixelSize frame, Degrees fov) {
  return {frame.height / 2.0 / std::tan(fov.value / 2 * std::numbers::pi / 180)};
}

/// How far the ground moves in the picture when the camera moves by a `step`.
inline Pixels pitch_for(Metres altitude, Metres step, PixelSize frame, Degrees fov) {
  return focal_length(frame, fov) * (step / altitude);
}

inline Metres altitude_for(Pixels pitch, Metres step, PixelSize frame, Degrees fov) {
  return step * (focal_length(frame, fov) / pitch);
}

inline Degrees fov_for(Pixels pitch, Metres step, PixelSize frame, Metres altitude) {
  return {2 * std::atan(frame.height / 2.0 / (pitch.value * (altitude / step))) * 180 / std::numbers::pi};
}

}  // namespace tilewright
