#pragma once

#include "core/image/colour.hpp"
#include "core/image/image.hpp"

namespace tilewright {

/// Adjustments to a tile's colours, which are applied in this order. The defaults change nothing.
struct Tone {
  double black_point = 0;    ///< The level that becomes black.
  double white_point = 255;  ///< The level that becomes white.
  double gamma = 1;          ///< Above 1 lightens the middle tones.
  double brightness = 1;     ///< Multiplies each level.
  double contrast = 1;       ///< Multiplies the distance from middle grey.
  double saturation = 1;     ///< Multiplies the distance from a pixel's own grey.

  friend bool operator==(const Tone&, const Tone&) = default;
};

/// Adjusts an image's colours, and leaves its alpha as it is.
void apply_tone(const Tone& tone, Image& image);
Colour toned(const Tone& tone, Colour colour);

}  // namespace tilewright
