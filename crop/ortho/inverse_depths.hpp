#pragma once

#include <opencv2/core.hpp>

#include "core/tiles/tile_index.hpp"
#include "core/tiles/tile_surface.hpp"
#include "crop/geometry.hpp"

namespace tilewright {

/// The inverse depth of the ground at a lattice of nodes over one tile. Inverse depth is the altitude over
/// the depth, so 1 is ground that moves by the calibrated pitch. It is a TileSurface with a border, so that a
/// tile can be drawn a little past its edges.
struct InverseDepths {
  static constexpr int border = 8;
  static constexpr int nodes = TileSurface::nodes + 2 * border;
  static constexpr double nodes_a_tile = TileSurface::nodes - 1;

  /// Level ground at the calibrated pitch, with nothing measured.
  InverseDepths() = default;
  explicit InverseDepths(const TileSurface& surface);

  /// A node's position relative to the tile's centre.
  static PitchPoint place_of(int row, int column) {
    return (cv::Point2d(column, row) - cv::Point2d(nodes - 1, nodes - 1) / 2) / nodes_a_tile;
  }

  [[nodiscard]] TileSurface surface() const;

  cv::Mat1f inverse_depths = cv::Mat1f(nodes, nodes, 1.0F);
  cv::Mat1b is_measured = cv::Mat1b(nodes, nodes, std::uint8_t{0});
};

/// One camera's view of one tile. The tile is the camera's own, unless the view fills a hole.
struct CameraView {
  TileIndex camera;
  TileIndex tile;

  /// The tile's centre relative to the camera.
  [[nodiscard]] PitchPoint offset() const { return cv::Point(tile.x - camera.x, camera.z - tile.z); }
};

}  // namespace tilewright
