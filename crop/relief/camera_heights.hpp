#pragma once

#include "core/digest.hpp"
#include "core/shots/camera.hpp"

namespace tilewright {

/// How high the cameras were, in the terms of one file of heights.
struct CameraHeights {
  /// What `height` counts from: the ground under each camera, a height of 0, or the camera's height in the
  /// camera log.
  enum class Above { terrain, zero, log };

  Above above = Above::terrain;
  Metres height;
  /// A digest of the heights and the field of view that this was fitted to.
  Digest basis;
};

}  // namespace tilewright
