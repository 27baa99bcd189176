#pragma once

#include "core/image/image.hpp"
#include "pipeline/status/capture_status.hpp"

namespace tilewright {

// North is up. There must be a camera.

/// At most 64 characters wide. Where one stands for several cameras, it shows the worst.
std::string coverage_as_text(const CaptureStatus& status);

Image coverage_as_picture(const CaptureStatus& status);

}  // namespace tilewright
