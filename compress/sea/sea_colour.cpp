#include "compress/sea/sea_colour.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "compress/sea/sea_distance.hpp"
#include "compress/sea/water.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

constexpr int water_version = 1;  ///< Raise it when the same tile gives other waters.

/// The thresholds for finding the sea's colour, in levels of a channel unless they are counts.
struct WaterSettings {
  std::size_t tiles_to_sample = 192;
  int parts_a_side = 4;             ///< A tile is judged in this many parts each way.
  int max_colour_difference = 4;    ///< Parts this close in colour are the same water.
  int tolerance_per_roughness = 3;  ///< For ripples, this makes the tolerance about 3.5 standard deviations.
};
constexpr WaterSettings water_settings;

Colour median_colour(const std::vector<Colour>& colours) { return channel_quantiles(colours, 0.5); }

TileStatistics::Numbers describe_water(const Image& tile, double metres_per_pixel) {
  const cv::Mat3b colours = smoothed_colours(tile, metres_per_pixel);
  constexpr int parts_a_side = water_settings.parts_a_side;
  const int side = tile.width() / parts_a_side;
  TileStatistics::Numbers numbers;
  for (int part = 0; part < parts_a_side * parts_a_side; ++part) {
    const cv::Rect place(part % parts_a_side * side, part / parts_a_side * side, side, side);
    if (const std::optional<Water> water = water_in(colours(place))) {
      numbers.insert(numbers.end(), {water->colour[0], water->colour[1], water->colour[2], water->roughness});
    }
  }
  return numbers;
}

std::vector<Water> waters_of(const TileStatistics& statistics) {
  std::vector<Water> waters;
  for (const auto& [tile, numbers] : statistics.values()) {
    for (std::size_t i = 0; i + Water::numbers <= numbers.size(); i += Water::numbers) {
      Water& water = waters.emplace_back(Water{{}, numbers[i + 3]});
      for (std::size_t c = 0; c < water.colour.size(); ++c)
        water.colour[c] = static_cast<std::uint8_t>(numbers[i + c]);
    }
  }
  return waters;
}

bool are_alike(Colour a, Colour b) {
  return std::ranges::equal(
      a, b, [](int one, int other) { return std::abs(one - other) <= water_settings.max_colour_difference; });
}

}  // namespace

std::vector<TileIndex> sample_for_sea(std::vector<TileIndex> tiles) {
  return scattered_sample(std::move(tiles), water_settings.tiles_to_sample);
}

TileStatistics::Statistic water_question(const TileGrid& grid) {
  const double scale = grid.metres_per_pixel();
  return {"water", key_of(water_version, scale),
          [scale](const TilePixels& tile) { return describe_water(tile.image, scale); }};
}

std::optional<Sea> sea_from(const TileStatistics& water) {
  const std::vector<Water> waters = waters_of(water);
  if (waters.empty()) return std::nullopt;
  std::map<Colour, std::size_t> support;
  for (const Water& candidate : waters) support[candidate.colour] = 0;
  for (auto& [colour, count] : support) {
    for (const Water& other : waters) count += are_alike(colour, other.colour) ? 1 : 0;
  }

  const Colour peak = commonest(support);
  std::vector<Colour> colours;
  std::vector<int> roughness;
  for (const Water& alike : waters) {
    if (!are_alike(peak, alike.colour)) continue;
    colours.push_back(alike.colour);
    roughness.push_back(alike.roughness);
  }
  return Sea{median_colour(colours),
             std::max(Sea::default_tolerance, water_settings.tolerance_per_roughness * median(roughness))};
}

}  // namespace tilewright
