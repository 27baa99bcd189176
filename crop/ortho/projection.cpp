#include "crop/ortho/projection.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/image/resample.hpp"
#include "core/interpolation.hpp"
#include "crop/balance/apply_exposure.hpp"

namespace tilewright {
namespace {

/// Interpolates values at the nodes of InverseDepths over a tile's pixels, one axis at a time so that it
/// vectorises.
class NodeUpsampler {
 public:
  explicit NodeUpsampler(const Projection& projection) {
    for (int pixel = -projection.margin; pixel < projection.tile_size + projection.margin; ++pixel) {
      const double place = (pixel + 0.5) / projection.tile_size - 0.5;
      const Interval between =
          Interval::around(place * InverseDepths::nodes_a_tile + (InverseDepths::nodes - 1) / 2.0,
                           InverseDepths::nodes, Interval::short_of_last);
      places.push_back(static_cast<float>(place));
      nodes_.push_back(between.before);
      fractions_.push_back(static_cast<float>(between.share));
    }
  }

  [[nodiscard]] int side() const { return static_cast<int>(places.size()); }

  [[nodiscard]] cv::Mat1f upsampled(const cv::Mat1f& values) const {
    cv::Mat1f wide(values.rows, side());
    for (int row = 0; row < wide.rows; ++row) {
      for (std::size_t x = 0; x < places.size(); ++x) {
        const float* pair = values[row] + nodes_[x];
        wide[row][x] = mix(pair[0], pair[1], fractions_[x]);
      }
    }
    cv::Mat1f all(side(), side());
    for (std::size_t y = 0; y < places.size(); ++y) {
      const float down = fractions_[y];
      std::transform(wide[nodes_[y]], wide[nodes_[y]] + side(), wide[nodes_[y] + 1], all[static_cast<int>(y)],
                     [down](float upper, float lower) { return mix(upper, lower, down); });
    }
    return all;
  }

  std::vector<float> places;  ///< Each column's or row's position, in tiles from the centre.

 private:
  std::vector<int> nodes_;
  std::vector<float> fractions_;
};

/// The x and the y at which each pixel of the tile lies in the decoded screenshot.
std::array<cv::Mat1f, 2> source_pixels(const DecodedShot& shot, const Projection& projection,
                                       const NodeUpsampler& upsampler) {
  const cv::Point2f offset = projection.view.offset();
  const cv::Point2f first = shot.first;
  cv::Mat1f xs = upsampler.upsampled(cv::Mat(projection.ground.inverse_depths * projection.pitch.value));
  cv::Mat1f ys(xs.size());
  for (int row = 0; row < xs.rows; ++row) {
    const float south = offset.y + upsampler.places[static_cast<std::size_t>(row)];
    float* x = xs[row];
    float* y = ys[row];
    for (std::size_t column = 0; column < upsampler.places.size(); ++column) {
      y[column] = x[column] * south - first.y;
      x[column] = x[column] * (offset.x + upsampler.places[column]) - first.x;
    }
  }
  return {xs, ys};
}

/// The ground that the drawn image covers, in pitches from the camera.
cv::Rect2d ground_of(const Projection& projection) {
  const double side = 1 + 2.0 * projection.margin / projection.tile_size;
  return {projection.view.offset() - PitchPoint(side, side) / 2, cv::Size2d(side, side)};
}

}  // namespace

Image project(const DecodedShot& shot, const Projection& projection, Alpha alpha) {
  const NodeUpsampler upsampler(projection);
  const auto [xs, ys] = source_pixels(shot, projection, upsampler);
  // A tile that is smaller only because the pitch was rounded needs no low-pass filter.
  const double shrink = projection.pitch.value / projection.tile_size;
  const bool shrinks = std::lround(projection.pitch.value) > projection.tile_size;
  const Image softened = shrinks ? low_passed(shot.colours, shrink) : Image();

  Image tile({upsampler.side(), upsampler.side()}, Image::rgb);
  cv::remap(as_matrix(shrinks ? softened : shot.colours), as_matrix(tile), xs, ys, cv::INTER_CUBIC,
            cv::BORDER_REPLICATE);
  if (projection.balance != nullptr) {
    correct_exposure(tile, ground_of(projection), cv::mean(projection.ground.inverse_depths)[0],
                     *projection.balance, projection.camera);
  }
  if (alpha == Alpha::ignore) return tile;

  Image shown(tile.size(), Image::rgba);
  copy_pixels(tile.at(0, 0), Image::rgb, shown.at(0, 0), Image::rgba, tile.width() * tile.height());
  const cv::Mat unseen =
      (xs < -0.5) | (ys < -0.5) | (xs > shot.colours.width() - 0.5) | (ys > shot.colours.height() - 0.5);
  as_matrix(shown).setTo(0, unseen);
  return shown;
}

}  // namespace tilewright
