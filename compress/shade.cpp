#include "compress/shade.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image_matrix.hpp"

namespace tilewright {
namespace {

/// Raise it when the same map gives other pixels.
constexpr int shade_version = 1;

/// Below middle grey the base is multiplied and above it screened, here scaled so that 128 is exactly
/// neutral.
std::uint8_t overlay(std::uint8_t base, float shade, float strength) {
  const float room = static_cast<float>(std::min<int>(base, 255 - base));
  return cv::saturate_cast<std::uint8_t>(static_cast<float>(base) +
                                         strength * room * (shade - ShadeMap::neutral) / 127.5F);
}

/// Takes the pixels of a picture of `to` to the same ground in a picture of `from`.
cv::Matx23d mapping(const WorldRect& to, cv::Size to_size, const WorldRect& from, cv::Size2d from_size) {
  const Metres cell_x = (from.east - from.west) / from_size.width;
  const Metres cell_z = (from.north - from.south) / from_size.height;
  const double across = (to.east - to.west) / cell_x / to_size.width;
  const double down = (to.north - to.south) / cell_z / to_size.height;
  return {across, 0,    (to.west - from.west) / cell_x + (across - 1) / 2,
          0,      down, (from.north - to.north) / cell_z + (down - 1) / 2};
}

/// 0 for what could be open sea, rising to 1 for what is clearly not.
float landness(const std::uint8_t* pixel, const Sea& sea) {
  int distance = 0;
  for (std::size_t channel = 0; channel < sea.colour.size(); ++channel)
    distance = std::max(distance, std::abs(pixel[channel] - sea.colour.at(channel)));
  return std::clamp(static_cast<float>(distance) / static_cast<float>(sea.tolerance) - 0.5F, 0.0F, 1.0F);
}

}  // namespace

struct Shade::Window {
  cv::Mat levels;
  cv::Matx23d from_tile;
};

Shade::Shade(ShadeMap map, double strength) : ground_(map.ground), strength_(strength) {
  halves_.push_back(std::move(map.levels));

  while (std::max(halves_.back().width(), halves_.back().height()) > 1) {
    const Image& last = halves_.back();
    cv::Mat even;
    cv::copyMakeBorder(as_matrix(last), even, 0, last.height() % 2, 0, last.width() % 2,
                       cv::BORDER_REPLICATE);
    Image half({even.cols / 2, even.rows / 2}, 1);
    cv::resize(even, as_matrix(half), even.size() / 2, 0, 0, cv::INTER_AREA);
    halves_.push_back(std::move(half));
  }
}

Shade::Window Shade::window_for(const WorldRect& ground, int tile_size) const {
  constexpr int reach = 3;
  cv::Size2d size(halves_.front().width(), halves_.front().height());
  const auto from_tile = [&] { return mapping(ground, {tile_size, tile_size}, ground_, size); };
  std::size_t half = 0;
  for (; half + 1 < halves_.size() && from_tile()(0, 0) > 1.5; ++half) size /= 2.0;

  const cv::Mat levels = as_matrix(halves_[half]);
  cv::Matx23d place = from_tile();
  const auto span = [&](int axis, int most) {
    const auto clamped = [&](double at) {
      return static_cast<int>(std::clamp(std::floor(at), 0.0, most - 1.0));
    };
    const cv::Range range(clamped(place(axis, 2) - reach),
                          clamped(place(axis, 2) + place(axis, axis) * tile_size + reach) + 1);
    // Beyond the map its edge goes on, so any distance is as good as one that OpenCV's coordinates can hold.
    place(axis, 2) = std::clamp(place(axis, 2) - range.start, -20'000.0, 10'000.0);
    return range;
  };
  const cv::Range columns = span(0, levels.cols);
  const cv::Range rows = span(1, levels.rows);
  return {levels(rows, columns).clone(), place};
}

Digest Shade::key(const WorldRect& ground, int tile_size) const {
  const auto [levels, place] = window_for(ground, tile_size);
  return digest_of(
      {levels.data, levels.total()},
      key_of("shade", shade_version, strength_, sea_ ? key_of(sea_->colour, sea_->tolerance) : Digest{},
             levels.cols, place(0, 0), place(0, 2), place(1, 1), place(1, 2)));
}

void Shade::apply(const WorldRect& ground, Image& tile) const {
  const Window window = window_for(ground, tile.width());
  cv::Mat1f shades;
  cv::warpAffine(cv::Mat1f(window.levels), shades, window.from_tile, {tile.width(), tile.height()},
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  std::uint8_t* pixel = tile.at(0, 0);
  for (const float shade : std::span(shades[0], shades.total())) {
    const float strength = static_cast<float>(strength_) * (sea_ ? landness(pixel, *sea_) : 1);
    for (int channel = 0; channel < Image::rgb; ++channel)
      pixel[channel] = overlay(pixel[channel], shade, strength);
    pixel += tile.channels();
  }
}

}  // namespace tilewright
