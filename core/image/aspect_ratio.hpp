#pragma once

#include <filesystem>

#include "core/reporter.hpp"
#include "core/units.hpp"

namespace tilewright {

/// Whether pictures of this size in all can cover `extent` with square pixels, give or take two pixels.
bool has_shape_of(Extent extent, PixelSize size);

/// Throws an Error about `source` unless they can, and warns if they are off by more than rounding.
void require_shape_of(Extent extent, PixelSize size, const std::filesystem::path& source, Reporter& reporter);

}  // namespace tilewright
