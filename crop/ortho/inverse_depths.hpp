#pragma once

#include <opencv2/core.hpp>

#include "core/tiles/tile_index.hpp"
#include "core/tiles/tile_surface.hpp"
#include "crop/geometry.hpp"

namespace tilewright {

/// A TileSurface with a border, so that a tile can be drawn a little past its edges.
struct InverseDepths {
  static constexpr int border = 8;
  static constexpr int nodes = TileSurface::nodes + 2 * border;
  static constexpr double nodes_a_tile = TileSurface::nodes - 1;

  /// Level ground at the calibrated pitch, with nothing measured.
  InverseDepths() = default;
  explicit InverseDepths(const TileSurface& surface);

  /// In tiles from the tile's centre: x east, y south.
  static PitchPoint place_of(int row, int column) {
    return (cv::Point2d(column, row) - cv::Point2d(nodes - 1, nodes - 1) / 2) / nodes_a_tile;
  }

  [[nodiscard]] TileSurface surface() const;

  cv::Mat1f inverse_depths = cv::Mat1f(nodes, nodes, 1.0F);
  cv::Mat1b is_measured = cv::Mat1b(nodes, nodes, std::uint8_t{0});
};

/// One camera's view of one tile, which is its own unless it fills a hole.
struct CameraView {
  TileIndex camera;
  TileIndex tile;

  /// From the camera to the tile's centre, in tiles: x east, y south.
  [[nodiscard]] PitchPoint offset() const { return cv::Point(tile.x - camera.x, camera.z - tile.z); }
};

}  // namespace tilewright
