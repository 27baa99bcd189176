#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "core/digest.hpp"
#include "core/units.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

/// A grid of values over part of the world, north up. Every tile of every level samples it by position, so
/// neighbouring tiles agree. Beyond its edge, the edge's values are repeated.
class WorldRaster {
 public:
  WorldRaster(cv::Mat values, const WorldRect& ground);

  /// The values that one tile draws on, at a scale near its own.
  struct Window {
    cv::Mat values;
    cv::Matx23d from_tile;

    [[nodiscard]] Digest key(Digest settings) const;
    /// Interpolates one value for each of the tile's pixels.
    [[nodiscard]] cv::Mat1f sampled(int tile_size) const;
  };

  [[nodiscard]] Window window_for(const WorldRect& ground, int tile_size) const;

 private:
  WorldRect ground_;
  std::vector<cv::Mat> halves_;  ///< The values, then each at half the size of the last.
};

/// The ground that a grid of heights covers, out to the edges of its outer cells.
WorldRect ground_under(const Heights& heights);

}  // namespace tilewright
