#include "compress/tone_range.hpp"

#include <opencv2/core.hpp>

#include "compress/sea/sea_distance.hpp"
#include "compress/sea/water.hpp"
#include "core/image/image_matrix.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

constexpr int tone_range_version = 1;  ///< Raise it when the same tile gives another range.

/// Which of a tile's pixels give its range. Shares are of the pixels that are looked at.
struct ToneRangeSettings {
  int stride = 2;                ///< One pixel in this many is looked at, each way.
  double extreme_share = 0.003;  ///< So many are darkest, and so many lightest. Fewer would be noise.
  double least_land = 0.1;       ///< A tile with less counts as sea.
};
constexpr ToneRangeSettings tone_range;

/// The typical colour of the pixels that rank lowest.
template <typename Rank>
Colour colour_of_extreme(std::vector<Colour> pixels, Rank rank) {
  std::vector<int> ranks(pixels.size());
  std::ranges::transform(pixels, ranks.begin(), rank);
  const int last = quantile(std::move(ranks), tone_range.extreme_share);
  std::erase_if(pixels, [&](const Colour& pixel) { return rank(pixel) > last; });
  return channel_quantiles(pixels, 0.5);
}

TileStatistics::Numbers describe_tone_range(const Image& tile, double metres_per_pixel) {
  const cv::Mat3b colours = smoothed_colours(tile, metres_per_pixel);
  const cv::Mat1b is_land = land_in(colours);
  std::vector<Colour> shown;
  std::vector<Colour> land;
  for (int y = 0; y < colours.rows; y += tone_range.stride) {
    for (int x = 0; x < colours.cols; x += tone_range.stride) {
      const Colour pixel{colours(y, x)[0], colours(y, x)[1], colours(y, x)[2]};
      // Pure black is padding, or the void beyond a terrain's edge.
      if (pixel == Colour{} || (tile.has_alpha() && tile.at(x, y)[3] == 0)) continue;
      shown.push_back(pixel);
      if (is_land(y, x) != 0) land.push_back(pixel);
    }
  }
  if (shown.empty()) return {};

  TileStatistics::Numbers numbers;
  const auto add = [&](Colour colour) { numbers.insert(numbers.end(), colour.begin(), colour.end()); };
  add(channel_quantiles(shown, tone_range.extreme_share));
  add(channel_quantiles(shown, 1 - tone_range.extreme_share));
  if (static_cast<double>(land.size()) < tone_range.least_land * static_cast<double>(shown.size()))
    return numbers;
  add(colour_of_extreme(land, [](const Colour& pixel) { return int{std::ranges::max(pixel)}; }));
  add(colour_of_extreme(land, [](const Colour& pixel) { return -int{std::ranges::min(pixel)}; }));
  return numbers;
}

}  // namespace

TileStatistics::Statistic tone_range_question(const TileGrid& grid) {
  const double scale = grid.metres_per_pixel();
  return {"tone range", key_of(tone_range_version, scale),
          [scale](const TilePixels& tile) { return describe_tone_range(tile.image, scale); }};
}

std::optional<ToneRange> tone_range_from(const TileStatistics::Numbers& numbers) {
  std::vector<Colour> colours(numbers.size() / Image::rgb);
  for (std::size_t i = 0; i < colours.size() * Image::rgb; ++i)
    colours[i / Image::rgb][i % Image::rgb] = static_cast<std::uint8_t>(numbers[i]);
  if (colours.size() == 2) return ToneRange{colours[0], colours[1]};
  if (colours.size() == 4) return ToneRange{colours[0], colours[1], true, colours[2], colours[3]};
  return std::nullopt;
}

}  // namespace tilewright
