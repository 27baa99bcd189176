#include "world/terrain/heights.hpp"

#include <fmt/core.h>

#include "world/geometry.hpp"

namespace tilewright {

std::optional<Metres> Heights::at(WorldPoint point) const {
  const double x = (point.x - north_west.x) / cell_x;
  const double y = (north_west.z - point.z) / cell_z;
  if (x < -0.5 || y < -0.5 || x > columns - 0.5 || y > rows - 0.5) return std::nullopt;
  const double across = std::clamp(x, 0.0, columns - 1.0);
  const double down = std::clamp(y, 0.0, rows - 1.0);
  const auto sample = [&](double column, double row) {
    return double{samples[static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) +
                          static_cast<std::size_t>(column)]};
  };
  const auto along = [&](double row) {
    return std::lerp(sample(across, row), sample(std::ceil(across), row), across - std::floor(across));
  };
  const double height = std::lerp(along(down), along(std::ceil(down)), down - std::floor(down));
  return std::isnan(height) ? std::nullopt : std::optional(Metres{height});
}

std::optional<Degrees> Heights::slope_at(WorldPoint point) const {
  // Kept within the samples, since the ground seems level in the half cell beyond them.
  const WorldRect sampled{north_west.x, north_west.z - cell_z * (rows - 1),
                          north_west.x + cell_x * (columns - 1), north_west.z};
  const auto rise_along = [&](Metres east, Metres north) -> std::optional<double> {
    const WorldPoint middle = nearest_in(sampled, point);
    const WorldPoint before = nearest_in(sampled, {middle.x - east, middle.z - north});
    const WorldPoint after = nearest_in(sampled, {middle.x + east, middle.z + north});
    const std::optional<Metres> low = at(before);
    const std::optional<Metres> high = at(after);
    if (!low || !high) return std::nullopt;
    return before == after ? 0 : (*high - *low) / distance_between(before, after);
  };
  const std::optional<double> east = rise_along(cell_x / 2.0, {});
  const std::optional<double> north = rise_along({}, cell_z / 2.0);
  if (!at(point) || !east || !north) return std::nullopt;
  return to_degrees(std::atan(std::hypot(*east, *north)));
}

std::string ascii_grid_header(int columns, int rows, WorldPoint south_west, Metres cell) {
  return fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value -9999\n",
                     columns, rows, south_west.x.value, south_west.z.value, cell.value);
}

}  // namespace tilewright
