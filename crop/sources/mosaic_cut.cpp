#include "crop/sources/mosaic_cut.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace tilewright {

MosaicCut cut_for(const GridShape& shape, const PictureGrid& place, std::optional<int> tile_size,
                  std::optional<Metres> tile_step) {
  constexpr int default_size = 512;
  PerAxis<double> density{shape.pitch.x.value / place.step.x.value, shape.pitch.z.value / place.step.z.value};
  // Rounded names make square pixels seem a little oblong. That is no reason to resample while it adds up to
  // less than a pixel.
  const int farthest_row =
      1 + std::max(std::abs(shape.cells.south_west.z), std::abs(shape.cells.north_east.z));
  if (std::abs(density.z / density.x - 1) * shape.pitch.z.value * farthest_row < 1) density.z = density.x;
  const double finest = std::max(density.x, density.z);

  const double size = tile_size   ? *tile_size
                      : tile_step ? std::round(tile_step->value * finest)
                                  : default_size;
  const Metres step = tile_step.value_or(finest == density.x ? place.step.x * size / shape.pitch.x.value
                                                             : Metres{size / finest});
  if (size < limits::smallest_tile || size > limits::largest_tile ||
      step.value * finest > limits::picture_side) {
    throw Error(fmt::format("a tile of {} m would span {:.0f} px of the pictures, and a tile has {} to {} px",
                            step.value, step.value * finest, limits::smallest_tile, limits::largest_tile),
                "Give another --tile-step");
  }
  const auto span = [&](double pixels_a_metre) {
    return Pixels{std::abs(step.value * pixels_a_metre - size) < 1e-6 ? size : step.value * pixels_a_metre};
  };
  const WorldPoint origin{place.origin.x + Metres{shape.padding.west / density.x},
                          place.origin.z + Metres{shape.padding.south / density.z}};
  const auto tidy = [](Metres length) {
    return Metres{std::abs(std::remainder(length.value, 1)) < 1e-9 ? std::round(length.value) + 0.0
                                                                   : length.value};
  };
  return {{span(density.x), span(density.z)},
          {step, {tidy(origin.x), tidy(origin.z)}, static_cast<int>(size)}};
}

}  // namespace tilewright
