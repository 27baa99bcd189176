#include "compress/world_raster.hpp"

#include <opencv2/imgproc.hpp>

namespace tilewright {
namespace {

/// The affine map from the pixels of a picture of `to` to the same ground in a picture of `from`.
cv::Matx23d mapping(const WorldRect& to, cv::Size to_size, const WorldRect& from, cv::Size2d from_size) {
  const Metres cell_x = (from.east - from.west) / from_size.width;
  const Metres cell_z = (from.north - from.south) / from_size.height;
  const double across = (to.east - to.west) / cell_x / to_size.width;
  const double down = (to.north - to.south) / cell_z / to_size.height;
  return {across, 0,    (to.west - from.west) / cell_x + (across - 1) / 2,
          0,      down, (from.north - to.north) / cell_z + (down - 1) / 2};
}

}  // namespace

WorldRaster::WorldRaster(cv::Mat values, const WorldRect& ground)
    : ground_(ground), halves_{std::move(values)} {
  while (std::max(halves_.back().cols, halves_.back().rows) > 1) {
    const cv::Mat& last = halves_.back();
    cv::Mat even;
    cv::copyMakeBorder(last, even, 0, last.rows % 2, 0, last.cols % 2, cv::BORDER_REPLICATE);
    cv::Mat half;
    cv::resize(even, half, even.size() / 2, 0, 0, cv::INTER_AREA);
    halves_.push_back(half);
  }
}

WorldRaster::Window WorldRaster::window_for(const WorldRect& ground, int tile_size) const {
  constexpr int reach = 3;
  cv::Size2d size(halves_.front().cols, halves_.front().rows);
  const auto from_tile = [&] { return mapping(ground, {tile_size, tile_size}, ground_, size); };
  std::size_t half = 0;
  for (; half + 1 < halves_.size() && from_tile()(0, 0) > 1.5; ++half) size /= 2.0;

  const cv::Mat& values = halves_[half];
  cv::Matx23d place = from_tile();
  const auto span = [&](int axis, int most) {
    const auto clamped = [&](double at) {
      return static_cast<int>(std::clamp(std::floor(at), 0.0, most - 1.0));
    };
    const cv::Range range(clamped(place(axis, 2) - reach),
                          clamped(place(axis, 2) + place(axis, axis) * tile_size + reach) + 1);
    // Beyond the raster its edge is repeated, so an offset can be clamped to what OpenCV's coordinates hold.
    place(axis, 2) = std::clamp(place(axis, 2) - range.start, -20'000.0, 10'000.0);
    return range;
  };
  const cv::Range columns = span(0, values.cols);
  const cv::Range rows = span(1, values.rows);
  return {values(rows, columns).clone(), place};
}

Digest WorldRaster::Window::key(Digest settings) const {
  return digest_of(
      {values.data, values.total() * values.elemSize()},
      key_of(settings, values.cols, from_tile(0, 0), from_tile(0, 2), from_tile(1, 1), from_tile(1, 2)));
}

cv::Mat1f WorldRaster::Window::sampled(int tile_size) const {
  cv::Mat1f all;
  cv::warpAffine(cv::Mat1f(values), all, from_tile, {tile_size, tile_size},
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return all;
}

WorldRect ground_under(const Heights& heights) {
  const Metres west = heights.north_west.x - heights.cell_x / 2.0;
  const Metres north = heights.north_west.z + heights.cell_z / 2.0;
  return {west, north - heights.cell_z * heights.rows, west + heights.cell_x * heights.columns, north};
}

}  // namespace tilewright
