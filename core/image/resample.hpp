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

/// How many pixels beyond an edge are read when a picture is made `shrink` times smaller.
int resampling_reach(double shrink);

/// The part of a picture that is read when `area` is resampled to `size`.
PixelRect window_for_resampling(const FractionalRect& area, PixelSize size, PixelSize picture);

/// Removes the detail that a picture `shrink` times smaller cannot hold.
Image low_passed(const Image& image, double shrink);

/// Scales `area` to `size` with a Lanczos low-pass filter and cubic interpolation. Beyond the image, its edge
/// pixels are repeated.
Image resample(const Image& image, const FractionalRect& area, PixelSize size);

}  // namespace tilewright
