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
  int margin = 0;                    ///< Extra pixels on each side, up to the border of `ground`.
  const Balance* balance = nullptr;  ///< Null leaves the exposure as it is.
  NamedPosition camera;
};

/// Draws a tile. With `Alpha::keep`, ground that the screenshot does not show is transparent. Otherwise the
/// screenshot's edge pixels are repeated.
Image project(const DecodedShot& shot, const Projection& projection, Alpha alpha);

}  // namespace tilewright
