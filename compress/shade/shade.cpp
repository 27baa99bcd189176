#include "compress/shade/shade.hpp"

#include "compress/world_raster.hpp"
#include "core/image/image_matrix.hpp"

namespace tilewright {
namespace {

/// Raise it when the same map gives other pixels.
constexpr int shade_version = 1;

/// The overlay blend mode: a base below middle grey is multiplied, and one above it is screened. It is scaled
/// so that a shade of 128 is exactly neutral.
std::uint8_t overlay(std::uint8_t base, float shade, float strength) {
  const float room = static_cast<float>(std::min<int>(base, 255 - base));
  return cv::saturate_cast<std::uint8_t>(static_cast<float>(base) +
                                         strength * room * (shade - ShadeMap::neutral) / 127.5F);
}

/// 0 for what could be open sea, rising to 1 for what is clearly not.
float landness(const std::uint8_t* pixel, const Sea& sea) {
  int distance = 0;
  for (std::size_t channel = 0; channel < sea.colour.size(); ++channel)
    distance = std::max(distance, std::abs(pixel[channel] - sea.colour.at(channel)));
  return std::clamp(static_cast<float>(distance) / static_cast<float>(sea.tolerance) - 0.5F, 0.0F, 1.0F);
}

}  // namespace

Shade::Shade(const ShadeMap& map, double strength)
    : levels_(std::make_shared<WorldRaster>(as_matrix(map.levels).clone(), map.ground)),
      strength_(strength) {}

Digest Shade::key(const WorldRect& ground, int tile_size) const {
  return levels_->window_for(ground, tile_size)
      .key(
          key_of("shade", shade_version, strength_, sea_ ? key_of(sea_->colour, sea_->tolerance) : Digest{}));
}

void Shade::apply(const WorldRect& ground, Image& tile) const {
  const cv::Mat1f shades = levels_->window_for(ground, tile.width()).sampled(tile.width());
  std::uint8_t* pixel = tile.at(0, 0);
  for (const float shade : std::span(shades[0], shades.total())) {
    const float strength = static_cast<float>(strength_) * (sea_ ? landness(pixel, *sea_) : 1);
    for (int channel = 0; channel < Image::rgb; ++channel)
      pixel[channel] = overlay(pixel[channel], shade, strength);
    pixel += tile.channels();
  }
}

}  // namespace tilewright
