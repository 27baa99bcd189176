#pragma once

#include "core/image/image.hpp"
#include "pipeline/status/capture_status.hpp"

namespace tilewright {

// Draws which cameras are present, missing or damaged, with north up. The status must have a camera.

/// The text is at most 64 characters wide. A character that stands for several cameras shows the worst.
std::string coverage_as_text(const CaptureStatus& status);

Image coverage_as_picture(const CaptureStatus& status);

}  // namespace tilewright
