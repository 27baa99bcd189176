#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text/text.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {
namespace {

WorldRect ground_under(const Heights& heights) {
  const Metres west = heights.north_west.x - heights.cell_x / 2.0;
  const Metres north = heights.north_west.z + heights.cell_z / 2.0;
  return {west, north - heights.cell_z * heights.rows, west + heights.cell_x * heights.columns, north};
}

double share_of_span(Metres from, Metres to, Metres map_from, Metres map_to) {
  return std::max(0.0, (std::min(to, map_to) - std::max(from, map_from)) / (map_to - map_from));
}

bool has_sample_on(const Heights& heights, const WorldRect& map) {
  const auto within = [](double index, int count) {
    return static_cast<int>(std::clamp(index, 0.0, count - 1.0));
  };
  const int west = within(std::floor((map.west - heights.north_west.x) / heights.cell_x), heights.columns);
  const int east = within(std::ceil((map.east - heights.north_west.x) / heights.cell_x), heights.columns);
  const int north = within(std::floor((heights.north_west.z - map.north) / heights.cell_z), heights.rows);
  const int south = within(std::ceil((heights.north_west.z - map.south) / heights.cell_z), heights.rows);
  for (int row = north; row <= south; ++row) {
    const float* samples = heights.samples.data() + PixelSize{heights.columns, row}.area();
    if (std::any_of(samples + west, samples + east + 1, [](float sample) { return !std::isnan(sample); }))
      return true;
  }
  return false;
}

std::string ground_as_text(const WorldRect& ground) {
  return fmt::format("x {:.0f} to {:.0f} and z {:.0f} to {:.0f}", ground.west.value, ground.east.value,
                     ground.south.value, ground.north.value);
}

}  // namespace

void warn_if_heights_miss(const Heights& heights, const std::filesystem::path& file, const WorldRect& map,
                          Reporter& reporter) {
  constexpr double enough = 0.9;
  const WorldRect ground = ground_under(heights);
  const double share = share_of_span(ground.west, ground.east, map.west, map.east) *
                       share_of_span(ground.south, ground.north, map.south, map.north);
  if (share < enough) {
    const std::string fault = share == 0 ? "miss the map"
                              : share < 0.01
                                  ? "cover under 1% of the map"
                                  : fmt::format("cover only {:.0f}% of the map", std::floor(100 * share));
    reporter.warn(
        fmt::format("the heights of {} {}: they span {}, and the map {}. Check the file's corner and "
                    "cell size, and the map's extent",
                    to_text(file), fault, ground_as_text(ground), ground_as_text(map)));
  } else if (!has_sample_on(heights, map)) {
    reporter.warn(
        fmt::format("the heights of {} miss the map: they have no data anywhere on it", to_text(file)));
  }
}

}  // namespace tilewright
