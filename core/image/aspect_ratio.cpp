#include "core/image/aspect_ratio.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/error.hpp"
#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// The fewest pixels by which a side of `size` would have to change to have the shape of `extent`.
double pixels_off(Extent extent, PixelSize size) {
  const double ratio = extent.height / extent.width;
  return std::abs(size.height - size.width * ratio) / std::max(1.0, ratio) - 1e-6;
}

}  // namespace

bool has_shape_of(Extent extent, PixelSize size) { return pixels_off(extent, size) <= 2.5; }

std::string describe_other_shape(Extent extent, PixelSize size) {
  return fmt::format("its aspect ratio, {} pixels, is not that of the map, {}x{} m", to_text(size),
                     extent.width.value, extent.height.value);
}

void require_shape_of(Extent extent, PixelSize size, const std::filesystem::path& source,
                      Reporter& reporter) {
  if (pixels_off(extent, size) <= 0.5) return;
  const std::string cause = describe_other_shape(extent, size);
  const double height = rounded_to(extent.width.value * size.height / size.width, 3);
  if (!has_shape_of(extent, size)) {
    throw Error(
        source, cause,
        fmt::format("Give the ground that it covers, such as --extent {}x{}", extent.width.value, height));
  }
  reporter.warn(fmt::format("{}: {}. It is fitted to the map's width, so it covers {} m from south to north",
                            to_text(source), cause, height));
}

}  // namespace tilewright
