#pragma once

#include "core/image/colour.hpp"
#include "core/image/image.hpp"

namespace tilewright {

/// A level for each of red, green and blue.
using ChannelLevels = std::array<double, 3>;

/// The levels that become black and white. Channels that differ shift the white balance.
struct ToneLevels {
  ChannelLevels black{0, 0, 0};
  ChannelLevels white{255, 255, 255};

  /// The one stretch that does this and then `next`.
  [[nodiscard]] ToneLevels followed_by(const ToneLevels& next) const;
  friend bool operator==(const ToneLevels&, const ToneLevels&) = default;
};

/// Adjustments to a tile's colours, which are applied in this order. The defaults change nothing.
struct Tone {
  ToneLevels levels;
  double gamma = 1;       ///< Above 1 lightens the middle tones.
  double brightness = 1;  ///< Multiplies each level.
  double contrast = 1;    ///< Multiplies the distance from middle grey.
  double saturation = 1;  ///< Multiplies the distance from a pixel's own grey.

  friend bool operator==(const Tone&, const Tone&) = default;
};

/// Adjusts an image's colours, and leaves its alpha as it is.
void apply_tone(const Tone& tone, Image& image);
Colour toned(const Tone& tone, Colour colour);

}  // namespace tilewright
