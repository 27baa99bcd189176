#pragma once

#include "core/image/image.hpp"

namespace tilewright {

/// Samples an RGB image by cubic interpolation at `count` positions, and writes the pixels to `out`. Beyond
/// the image, its edge pixels are repeated.
void sample_cubic(const Image& image, const float* xs, const float* ys, int count, std::uint8_t* out);

}  // namespace tilewright
