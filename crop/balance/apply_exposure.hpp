#pragma once

#include <opencv2/core.hpp>

#include "core/image/image.hpp"
#include "crop/balance/balance.hpp"

namespace tilewright {

/// Evens out an image that was drawn from the screenshot of `camera`, and leaves its alpha as it is.
///
/// `ground` is what the image covers, in pitches from the camera. A position on the ground times
/// `inverse_depth` is the position in the screenshot.
void correct_exposure(Image& image, const cv::Rect2d& ground, double inverse_depth, const Balance& balance,
                      NamedPosition camera);

/// Whether the correction of a camera's own tile amounts to a whole level anywhere.
bool is_correction_visible(const Balance& balance, NamedPosition camera);

/// A digest of all in `balance` that affects the pixels of one camera.
Digest exposure_key(const Balance& balance, NamedPosition camera);

}  // namespace tilewright
