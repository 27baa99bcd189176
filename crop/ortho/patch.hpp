#pragma once

#include "crop/balance/balance.hpp"
#include "crop/relief/relief.hpp"

namespace tilewright {

/// One view, drawn from straight above. Tiles are put together from patches.
struct Patch {
  /// Where it lies among the pixels of its view's tile. That is a whole number of blocks.
  cv::Rect place;
  Image colours;
  cv::Mat1b is_shown;  ///< Clear where the ground lies outside the screenshot. Empty if there is none such.

  // The next two have a value for each block, and guide the cuts between patches.
  cv::Mat1b brightness;  ///< 0 on water, whose waves would only lead a cut astray.
  /// 0 on open ground, more on trees and buildings, and 255 where the screenshot ends.
  cv::Mat1b obstacles;

  /// The inverse depths at the nodes of the tile's TileSurface, from those of this patch's own part of it.
  cv::Mat1f inverse_depths;
  cv::Mat1b is_measured;
};

/// Draws patches. Any thread may call it.
class PatchPainter {
 public:
  /// A null `relief` is level ground.
  PatchPainter(ShotLibrary& shots, const Relief* relief, const Balance* balance, int tile_size);

  /// The pixels along a side of the blocks that cuts run between. Blocks lie on one grid over the whole map.
  [[nodiscard]] int block() const { return block_; }

  /// Draws a view with its margins. Throws InputError if its screenshot is damaged.
  [[nodiscard]] Patch draw(View view) const;
  /// Draws a tile without matching, on level ground or the bare terrain, with `margin` more pixels on each
  /// side.
  [[nodiscard]] Patch draw_alone(TileIndex tile, int margin) const;

 private:
  [[nodiscard]] Lattice pixels_of(View view, const cv::Rect& place) const;
  [[nodiscard]] Patch drawn(View view, const cv::Rect& place, const MatchedView& matched) const;

  ShotLibrary& shots_;
  const Relief* relief_;
  const Balance* balance_;
  int tile_size_;
  int block_;
};

}  // namespace tilewright
