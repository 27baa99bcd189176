#pragma once

#include <filesystem>

#include "core/reporter.hpp"
#include "core/units.hpp"

namespace tilewright {

/// Whether a picture of `size` can cover `extent` with square pixels, give or take two pixels.
bool has_shape_of(Extent extent, PixelSize size);

/// The cause for an error about a picture that lacks the shape of `extent`.
std::string describe_other_shape(Extent extent, PixelSize size);

/// Throws an Error about `source` unless has_shape_of holds. Warns if the shape is off by more than rounding.
void require_shape_of(Extent extent, PixelSize size, const std::filesystem::path& source, Reporter& reporter);

}  // namespace tilewright
