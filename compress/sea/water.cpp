#include "compress/sea/water.hpp"

#include <opencv2/core.hpp>

#include "compress/sea/sea_distance.hpp"
#include "compress/tile_statistics.hpp"
#include "core/statistics.hpp"
#include "core/tiles/sea.hpp"

namespace tilewright {
namespace {

/// The thresholds for recognising water, in levels of a channel unless they are counts.
struct WaterLooks {
  /// Roughness is this quantile of the distance from a part's median colour.
  double roughness_quantile = 0.75;
  int max_roughness = 8;       ///< A rougher part is not water.
  int max_calm_roughness = 2;  ///< A part this even may be water, under a light of any colour.
  int min_blue_over_red = 3;   ///< Keeps an even field, a runway or snow from being taken for water.
  int land_parts_a_side = 8;   ///< Land is told from water in parts so fine that a coast has some of each.
};
constexpr WaterLooks water_looks;

bool is_bluish(Colour colour) {
  const auto [red, green, blue] = colour;
  return blue >= red + water_looks.min_blue_over_red && green - blue <= blue - red;
}

Colour middle_colour_of(const cv::Mat3b& part) {
  std::vector<Colour> colours;
  for (int y = 0; y < part.rows; y += 2) {
    for (int x = 0; x < part.cols; x += 2) colours.push_back({part(y, x)[0], part(y, x)[1], part(y, x)[2]});
  }
  return channel_quantiles(colours, 0.5);
}

int roughness_of(const cv::Mat3b& part, Colour colour) {
  const cv::Mat1b distance = distance_from(part, colour);
  return quantile(std::vector<std::uint8_t>(distance.datastart, distance.dataend),
                  water_looks.roughness_quantile);
}

}  // namespace

std::optional<Water> water_in(const cv::Mat3b& part) {
  const Colour colour = middle_colour_of(part);
  if (!is_bluish(colour)) return std::nullopt;
  const int roughness = roughness_of(part, colour);
  return roughness <= water_looks.max_roughness ? std::optional(Water{colour, roughness}) : std::nullopt;
}

cv::Mat1b land_in(const cv::Mat3b& colours) {
  constexpr int parts_a_side = water_looks.land_parts_a_side;
  const int side = colours.cols / parts_a_side;
  cv::Mat1b land(colours.size(), 0);
  std::vector<Colour> waters;
  for (int part = 0; part < parts_a_side * parts_a_side; ++part) {
    const cv::Rect place(part % parts_a_side * side, part / parts_a_side * side, side, side);
    const Colour colour = middle_colour_of(colours(place));
    if (roughness_of(colours(place), colour) >
        (is_bluish(colour) ? water_looks.max_roughness : water_looks.max_calm_roughness)) {
      land(place) = 255;
    } else {
      waters.push_back(colour);
    }
  }
  if (!waters.empty())
    land.setTo(0, distance_from(colours, channel_quantiles(waters, 0.5)) < Sea::default_tolerance);
  return land;
}

}  // namespace tilewright
