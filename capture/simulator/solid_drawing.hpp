#pragma once

#include "capture/simulator/solids.hpp"

namespace tilewright {

/// A camera that looks straight down, north up. Pixel (0, 0) reaches from (0, 0) to (1, 1).
struct DownwardView {
  Spot spot;
  double height = 0;  ///< In metres above the sea.
  double focal_length = 0;
  cv::Size size;

  /// A view without perspective, from a camera too high to show any.
  static DownwardView orthographic(Spot centre, Metres pixel, cv::Size size) {
    constexpr double far_above = 1e10;
    return {centre, far_above, far_above / pixel.value, size};
  }

  /// The ray through a point of the picture, as metres east and north for each metre down.
  [[nodiscard]] Spot ray_through(double x, double y) const {
    return Spot(x - size.width / 2.0, size.height / 2.0 - y) * (1 / focal_length);
  }
  /// Pixels a metre, for things at this `level` above the sea. It stays finite at the camera's own height.
  [[nodiscard]] double scale_at(double level) const { return focal_length / std::max(height - level, 1.0); }
  [[nodiscard]] cv::Point2d project(Spot place, double level) const {
    const Spot seen = (place - spot) * scale_at(level);
    return {size.width / 2.0 + seen.x, size.height / 2.0 - seen.y};
  }
};

/// What each pixel of a view shows.
struct Sight {
  enum Kind : std::uint8_t { ground, building, tree };

  cv::Mat3b colours;
  cv::Mat1f heights;  ///< In metres above the sea.
  cv::Mat1b kinds;
};

/// The solids that may show in `view`.
Solids solids_in(const DownwardView& view, const Solids& solids);

/// Draws `solids` over a `sight` of the bare ground, wherever they are nearer than it. Colours are averaged
/// over each pixel, and heights and kinds are those at its centre.
void draw_solids(const DownwardView& view, const Solids& solids, Sight& sight);

}  // namespace tilewright
