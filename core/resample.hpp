#pragma once

#include "core/image.hpp"

namespace tilewright {

/// A square whose edges may lie between pixels. Pixel i spans i to i + 1.
struct FractionalSquare {
  Pixels left;
  Pixels top;
  Pixels side;
};

/// The pixels of a picture that resampling `square` to `size` draws on.
PixelRect window_for_resampling(const FractionalSquare& square, int size, PixelSize picture);

/// Removes the detail that a picture `shrink` times smaller cannot hold.
Image low_passed(const Image& image, double shrink);

/// Removes detail that `size` pixels cannot hold, then interpolates. Past the image, its edge is repeated.
Image resample(const Image& image, const FractionalSquare& square, int size);

}  // namespace tilewright
