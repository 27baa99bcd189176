#include "compress/tone.hpp"

#include <algorithm>
#include <cmath>

namespace tilewright {
namespace {

std::array<float, 256> curve_of(const Tone& tone, std::size_t channel) {
  const double black = tone.levels.black[channel];
  const double white = tone.levels.white[channel];
  std::array<float, 256> curve{};
  for (std::size_t level = 0; level < curve.size(); ++level) {
    const double stretched = (static_cast<double>(level) - black) / (white - black);
    const double lit = std::pow(std::clamp(stretched, 0.0, 1.0), 1 / tone.gamma) * tone.brightness;
    curve[level] = static_cast<float>(255 * std::clamp(0.5 + (lit - 0.5) * tone.contrast, 0.0, 1.0));
  }
  return curve;
}

}  // namespace

ToneLevels ToneLevels::followed_by(const ToneLevels& next) const {
  ToneLevels both;
  for (std::size_t channel = 0; channel < black.size(); ++channel) {
    both.black[channel] = std::lerp(black[channel], white[channel], next.black[channel] / 255);
    both.white[channel] = std::lerp(black[channel], white[channel], next.white[channel] / 255);
  }
  return both;
}

void apply_tone(const Tone& tone, Image& image) {
  const std::array curves{curve_of(tone, 0), curve_of(tone, 1), curve_of(tone, 2)};
  const auto saturation = static_cast<float>(tone.saturation);
  const std::span<std::uint8_t> bytes = image.bytes();
  for (std::size_t i = 0; i < bytes.size(); i += static_cast<std::size_t>(image.channels())) {
    const std::array rgb{curves[0][bytes[i]], curves[1][bytes[i + 1]], curves[2][bytes[i + 2]]};
    const float grey = 0.299F * rgb[0] + 0.587F * rgb[1] + 0.114F * rgb[2];
    for (std::size_t channel = 0; channel < rgb.size(); ++channel) {
      const float level = rgb[channel] + (rgb[channel] - grey) * (saturation - 1);
      bytes[i + channel] = static_cast<std::uint8_t>(std::clamp(level + 0.5F, 0.0F, 255.0F));
    }
  }
}

Colour toned(const Tone& tone, Colour colour) {
  Image pixel({1, 1}, Image::rgb);
  std::ranges::copy(colour, pixel.at(0, 0));
  apply_tone(tone, pixel);
  std::ranges::copy(pixel.bytes(), colour.begin());
  return colour;
}

}  // namespace tilewright
