#pragma once

#include "core/image/image.hpp"

namespace tilewright {

/// A rectangle whose edges may lie between pixels. Pixel i spans i to i + 1.
struct FractionalRect {
  Pixels left;
  Pixels top;
  Pixels width;
  Pixels height;
};

/// How many pixels beyond an edge resampling draws on, for a picture `shrink` times smaller.
int resampling_reach(double shrink);

/// The pixels of a picture that resampling `area` to `size` draws on.
PixelRect window_for_resampling(const FractionalRect& area, PixelSize size, PixelSize picture);

/// Removes the detail that a picture `shrink` times smaller cannot hold.
Image low_passed(const Image& image, double shrink);

/// Removes detail that `size` pixels cannot hold, then interpolates. Past the image, its edge is repeated.
Image resample(const Image& image, const FractionalRect& area, PixelSize size);

}  // namespace tilewright
