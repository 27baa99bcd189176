#include "compress/sea/painted_sea.hpp"

#include "compress/world_raster.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

/// Raise it when the same heights give other pixels.
constexpr int painted_sea_version = 1;

/// Water is darkest from this many metres down, or in a shallower sea from where its deepest tenth begins.
constexpr float max_darkening_depth = 50;
constexpr double share_above_darkest = 0.9;

/// How the shallows differ from deep water, and how much of the seabed they hide.
constexpr std::array<float, 3> shallows_lighter_by{34, 74, 66};
constexpr float shore_opacity = 0.6F;
/// Within this depth, in metres, the water fades in, which smooths the shoreline.
constexpr float shore_depth = 0.25F;
/// A tile with no more shallowness than this cannot be told from the background.
constexpr float invisible_shallowness = 0.02F;

/// From 1 at the shore to 0 at the darkest depth, where it levels off without a visible edge.
float shallowness(float depth, float darkest) {
  const float rest = std::max(0.0F, 1 - depth / darkest);
  return rest * rest;
}

}  // namespace

PaintedSea::PaintedSea(const Heights& heights, Metres sea_level, Colour deep_colour)
    : deep_colour_(deep_colour) {
  constexpr float dry = -1;  // Where the heights have no data, the pictures stay as they are.
  cv::Mat1f depths = cv::Mat(sea_level.value - cv::Mat(heights.samples).reshape(1, heights.rows));
  cv::patchNaNs(depths, dry);

  std::vector<float> wet;
  const std::size_t stride = 1 + depths.total() / 1'000'000;
  for (std::size_t i = 0; i < depths.total(); i += stride) {
    if (depths[0][i] > 0) wet.push_back(depths[0][i]);
  }
  if (!wet.empty())
    darkest_depth_ = std::min(max_darkening_depth, quantile(std::move(wet), share_above_darkest));

  const WorldRect sampled = ground_under(heights);
  depths_ = std::make_shared<WorldRaster>(depths, sampled);
  covered_ = {sampled.west - heights.cell_x, sampled.south - heights.cell_z, sampled.east + heights.cell_x,
              sampled.north + heights.cell_z};
}

Digest PaintedSea::key(const WorldRect& ground, int tile_size) const {
  return depths_->window_for(ground, tile_size)
      .key(key_of("sea", painted_sea_version, deep_colour_, darkest_depth_, covered_.west.value,
                  covered_.south.value, covered_.east.value, covered_.north.value));
}

bool PaintedSea::is_all_deep(const WorldRect& ground, const WorldRect& map, int tile_size) const {
  double least = 0;
  cv::minMaxLoc(depths_->window_for(ground, tile_size).values, &least);
  const WorldRect shown = ground.overlap(map).value_or(ground);
  const bool is_covered = shown.west >= covered_.west && shown.south >= covered_.south &&
                          shown.east <= covered_.east && shown.north <= covered_.north;
  return is_covered && least > 0 &&
         shallowness(static_cast<float>(least), darkest_depth_) <= invisible_shallowness;
}

void PaintedSea::apply(const WorldRect& ground, Image& tile) const {
  const int size = tile.width();
  const auto pixel_at = [&](Metres from_edge) {
    return cvRound(std::clamp(from_edge / (ground.east - ground.west), 0.0, 1.0) * size);
  };
  const cv::Rect covered(
      cv::Point(pixel_at(covered_.west - ground.west), pixel_at(ground.north - covered_.north)),
      cv::Point(pixel_at(covered_.east - ground.west), pixel_at(ground.north - covered_.south)));
  if (covered.empty()) return;
  cv::Mat1f depths(size, size, 0.0F);
  depths_->window_for(ground, size).sampled(size)(covered).copyTo(depths(covered));
  std::uint8_t* pixel = tile.at(0, 0);
  for (const float depth : std::span(depths[0], depths.total())) {
    const float shallow = shallowness(depth, darkest_depth_);
    const float opacity = std::min(1.0F, depth / std::min(shore_depth, darkest_depth_)) *
                          (1 - (1 - shore_opacity) * shallow * shallow * shallow);
    for (std::size_t channel = 0; depth > 0 && channel < deep_colour_.size(); ++channel) {
      const float water = static_cast<float>(deep_colour_[channel]) + shallows_lighter_by[channel] * shallow;
      pixel[channel] =
          cv::saturate_cast<std::uint8_t>(std::lerp(static_cast<float>(pixel[channel]), water, opacity));
    }
    pixel += tile.channels();
  }
}

}  // namespace tilewright
