#include "compress/auto_tone.hpp"

#include <algorithm>
#include <cmath>

namespace tilewright {
namespace {

/// How a colour departs from grey, in levels.
struct Cast {
  double warmth = 0;  ///< Half of red minus blue. Daylight and haze vary mostly this way.
  double tint = 0;    ///< Green minus the mean of red and blue.
};

/// The aims and the bounds of --auto-tone, in levels unless they are shares.
struct AutoToneSettings {
  double darkest = 6;            ///< A map's floor is lowered to this.
  double lightest = 216;         ///< Its peak is raised to this. Seen from above, little ground is brighter.
  double max_gain = 3;           ///< More would show the source's noise and banding.
  double extreme_tiles = 0.1;    ///< The share of the tiles that may go beyond the floor, or the peak.
  double reference_tiles = 0.2;  ///< The share of the tiles whose shadows, or whites, are taken for neutral.
  Cast max_shadow_cast{16, 6};   ///< The strongest casts that are removed in full.
  Cast max_white_cast{16, 6};
  double own_colour = 2.5;  ///< A cast of this many times the strongest is the land's own colour, and stays.
  /// Findings are rounded to these steps, so that a slight cast stays and a growing capture seldom changes
  /// them.
  double range_step = 8;
  double cast_step = 2;
};
constexpr AutoToneSettings auto_tone;

std::vector<Colour> colours_of(std::span<const ToneRange> tiles, Colour ToneRange::*member) {
  std::vector<Colour> colours;
  for (const ToneRange& tile : tiles) colours.push_back(tile.*member);
  return colours;
}

/// The typical colour among those that rank lowest.
template <typename Rank>
Colour reference_among(std::vector<Colour> colours, Rank rank) {
  std::ranges::stable_sort(colours, {}, rank);
  colours.resize(
      static_cast<std::size_t>(std::ceil(auto_tone.reference_tiles * static_cast<double>(colours.size()))));
  return channel_quantiles(colours, 0.5);
}

/// How far each channel of a colour that should be neutral is too high.
ChannelLevels excess_in(Colour colour, Cast most) {
  const auto [red, green, blue] = colour;
  const Cast seen{(red - blue) / 2.0, green - (red + blue) / 2.0};
  const double strength = std::max(std::abs(seen.warmth) / most.warmth, std::abs(seen.tint) / most.tint);
  const double trust = std::clamp((auto_tone.own_colour - strength) / (auto_tone.own_colour - 1), 0.0, 1.0);
  const auto removed = [&](double cast) {
    return std::trunc(cast * trust / std::max(1.0, strength) / auto_tone.cast_step) * auto_tone.cast_step;
  };
  const Cast cast{removed(seen.warmth), removed(seen.tint)};
  return {cast.warmth - cast.tint / 2, cast.tint / 2, -cast.warmth - cast.tint / 2};
}

ChannelLevels without(Colour colour, const ChannelLevels& excess) {
  return {colour[0] - excess[0], colour[1] - excess[1], colour[2] - excess[2]};
}

/// The levels that stretch `low` to `high` over the wanted range, and remove the excess at either end.
ToneLevels stretch_of(double low, double high, const ChannelLevels& in_shadow,
                      const ChannelLevels& in_white) {
  const double fall = std::max(0.0, low - auto_tone.darkest);
  const double rise = std::max(0.0, auto_tone.lightest - high);
  const double allowed = std::min(1.0, (auto_tone.max_gain - 1) * (high - low) / std::max(1.0, fall + rise));
  const double to_low = low - allowed * fall;
  const double to_high = high + allowed * rise;
  ToneLevels levels;
  for (std::size_t channel = 0; channel < in_shadow.size(); ++channel) {
    const auto level_that_becomes = [&](double level) {
      const double from = std::lerp(low + in_shadow[channel], high + in_white[channel],
                                    (level - to_low) / (to_high - to_low));
      return std::clamp(std::round(from), 0.0, 255.0) + 0.0;
    };
    levels.black[channel] = level_that_becomes(0);
    levels.white[channel] = level_that_becomes(255);
    // On a map of nearly one level, the casts can be larger than the range.
    if (levels.white[channel] - levels.black[channel] < 255 / (2 * auto_tone.max_gain)) return {};
  }
  return levels;
}

}  // namespace

std::optional<ToneLevels> auto_levels_for(std::span<const ToneRange> tiles) {
  std::vector<ToneRange> land;
  std::ranges::copy_if(tiles, std::back_inserter(land), &ToneRange::has_land);
  if (land.empty()) return std::nullopt;
  const Colour shadow = reference_among(colours_of(land, &ToneRange::shadow),
                                        [](Colour colour) { return std::ranges::max(colour); });
  const Colour white = reference_among(colours_of(land, &ToneRange::white),
                                       [](Colour colour) { return -std::ranges::min(colour); });
  const ChannelLevels in_shadow = excess_in(shadow, auto_tone.max_shadow_cast);
  const ChannelLevels in_white = excess_in(white, auto_tone.max_white_cast);

  // The sea counts for the floor, or it would turn black wherever it is darker than the land.
  const Colour floor = channel_quantiles(colours_of(tiles, &ToneRange::floor), auto_tone.extreme_tiles);
  const Colour peak = channel_quantiles(colours_of(land, &ToneRange::peak), 1 - auto_tone.extreme_tiles);
  const double step = auto_tone.range_step;
  const double low = std::floor(std::ranges::min(without(floor, in_shadow)) / step) * step;
  const double high = std::ceil(std::ranges::max(without(peak, in_white)) / step) * step;
  return stretch_of(low, std::max(high, low + step), in_shadow, in_white);
}

}  // namespace tilewright
