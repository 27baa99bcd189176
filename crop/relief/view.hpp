#pragma once

#include "core/tiles/tile_index.hpp"
#include "crop/geometry.hpp"

namespace tilewright {

/// The tile that lies `steps` east and south of another.
inline TileIndex stepped(TileIndex tile, cv::Point steps) { return tile.moved(steps.x, -steps.y); }

/// One camera's view of a quarter of its own tile, or of the whole of a neighbour's tile that is a hole.
///
/// A quarter needs only the two partners on its own sides. So the quarters that meet at a tile's corner need
/// only the four screenshots around that corner, and a tile, with the margins of its neighbours, needs nine.
struct View {
  TileIndex camera;
  TileIndex tile;
  int east = 0;   ///< 1 for an eastern quarter, -1 for a western one, and 0 for a whole tile.
  int south = 0;  ///< Likewise.

  static View of_quarter(TileIndex tile, int east, int south) { return {tile, tile, east, south}; }

  [[nodiscard]] bool is_quarter() const { return east != 0; }
  /// The tile's centre relative to the camera.
  [[nodiscard]] cv::Point offset() const { return {tile.x - camera.x, camera.z - tile.z}; }

  friend auto operator<=>(const View&, const View&) = default;
};

/// How far the ground of a quarter reaches past its edges, in tiles. A cut between two quarters may run
/// anywhere in their overlap.
struct Margins {
  double outer = 0;  ///< Past the tile's edge. It is 14 to 20 m from the default camera, to clear a barn.
  double inner = 0;  ///< Past the tile's middle, where the next quarter is from the same screenshot.

  static Margins for_camera(PixelSize frame, Pixels pitch) {
    const double frame_tiles = std::min(frame.width, frame.height) / pitch.value;
    return {std::clamp(0.056 * frame_tiles, 0.1, 0.18), std::min(0.01 * frame_tiles, 0.04)};
  }

  /// A view's ground, in pitches from its camera.
  [[nodiscard]] cv::Rect2d ground_of(View view) const {
    if (!view.is_quarter()) return {cv::Point2d(view.offset()) - cv::Point2d(0.5, 0.5), cv::Size2d(1, 1)};
    const cv::Point2d direction(view.east, view.south);
    return {-direction * inner, direction * (0.5 + outer)};
  }
};

}  // namespace tilewright
