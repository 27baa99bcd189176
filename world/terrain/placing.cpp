#include "world/terrain/placing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr Metres terrain_builder_easting{200'000};

/// A terrain of N cells has N + 1 vertices, with the outermost on its edges. Terrain editors make N a power
/// of two, and games make the cell a round length.
bool has_vertices(const Heights& heights, const Extent& extent) {
  if (heights.columns % 2 == 0 || std::min(heights.columns, heights.rows) == 1) return false;
  const auto is_power_of_two = [](int cells) { return std::has_single_bit(static_cast<unsigned>(cells)); };
  return std::fmod(extent.width.value * 4, heights.columns - 1) == 0 ||
         (heights.rows % 2 == 1 &&
          (is_power_of_two(heights.columns - 1) || is_power_of_two(heights.rows - 1)) &&
          std::abs((heights.rows - 1) * (extent.width / extent.height) / (heights.columns - 1) - 1) <= 0.01);
}

}  // namespace

Metres without_terrain_builder_easting(Metres easting, Metres map_west) {
  return easting == terrain_builder_easting ? map_west : easting;
}

void move_from_terrain_builder(Heights& heights, Metres map_west) {
  for (const Metres inset : {Metres{}, heights.cell_x / 2.0}) {
    if (heights.north_west.x - inset != terrain_builder_easting) continue;
    heights.north_west.x = map_west + inset;
    return;
  }
}

void spread_over(Heights& heights, const Extent& extent) {
  const int spare = has_vertices(heights, extent) ? 1 : 0;
  heights.cell_x = extent.width / (heights.columns - spare);
  heights.cell_z = extent.height / (heights.rows - spare);
  if (std::abs(heights.cell_x / heights.cell_z - 1) > 0.01) {
    throw FormatError(fmt::format("its aspect ratio, {}x{} samples, is not that of the map, {}x{} m",
                                  heights.columns, heights.rows, extent.width.value, extent.height.value));
  }
  heights.north_west = {extent.rect().west + heights.cell_x * (0.5 - 0.5 * spare),
                        extent.rect().north - heights.cell_z * (0.5 - 0.5 * spare)};
}

PixelSize size_for_shape(std::uint64_t count, const Extent& extent) {
  const double ratio = extent.height / extent.width;
  for (int columns = 1; columns <= limits::picture_side; ++columns) {
    const std::uint64_t rows = count / static_cast<std::uint64_t>(columns);
    if (count % static_cast<std::uint64_t>(columns) != 0 || rows == 0 || rows > limits::picture_side)
      continue;
    for (const int spare : {0, 1}) {
      if (std::abs(static_cast<double>(rows) - spare - (columns - spare) * ratio) <= 0.5)
        return {columns, static_cast<int>(rows)};
    }
  }
  throw FormatError(fmt::format("its {} fill no grid of the map's shape, {}x{} m, with up to {} a side",
                                counted(count, "16-bit sample"), extent.width.value, extent.height.value,
                                limits::picture_side));
}

void require_sane_place(const Heights& heights) {
  constexpr double smallest_cell = 0.001;
  for (const Metres cell : {heights.cell_x, heights.cell_z}) {
    if (!(cell.value >= smallest_cell && cell.value <= limits::coordinate)) {
      throw FormatError(fmt::format("its cells are {} m, and must be from {} to {}", cell.value,
                                    smallest_cell, limits::coordinate));
    }
  }
  for (const Metres position : {heights.north_west.x, heights.north_west.z}) {
    if (!(std::abs(position.value) <= limits::point_coordinate))
      throw FormatError(fmt::format("its corner is beyond the limit of {} m", limits::point_coordinate));
  }
}

void flip_rows(Heights& heights) {
  const auto row = [&](int number) {
    return heights.samples.begin() + std::ptrdiff_t{number} * heights.columns;
  };
  for (int top = 0; top < heights.rows / 2; ++top)
    std::swap_ranges(row(top), row(top + 1), row(heights.rows - 1 - top));
}

}  // namespace tilewright
