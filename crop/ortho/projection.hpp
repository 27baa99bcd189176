#pragma once

#include "crop/balance/balance.hpp"
#include "crop/ortho/inverse_depths.hpp"
#include "crop/ortho/shot_library.hpp"

namespace tilewright {

/// How to draw a tile from a screenshot.
struct Projection {
  CameraView view;
  InverseDepths ground;
  Pixels pitch;
  int tile_size = 0;
  int margin = 0;                      ///< More pixels on each side, up to the border of the scales.
  const Vignette* vignette = nullptr;  ///< Null to leave the light as it is.
  ExposureCorrection exposure;
};

/// With `Alpha::keep`, ground that the view does not show is transparent. Otherwise the view's edge goes on.
Image project(const DecodedShot& shot, const Projection& projection, Alpha alpha);

}  // namespace tilewright
