#pragma once

#include "core/digest.hpp"
#include "core/shots/camera.hpp"

namespace tilewright {

/// How high the cameras were, in the terms of one file of heights.
struct CameraHeights {
  /// `log` is each camera's own height in the camera log.
  enum class Above { terrain, zero, log };

  Above above = Above::terrain;
  Metres height;
  /// Stands for the heights and the field of view that this was fitted to.
  Digest basis;
};

}  // namespace tilewright
