#pragma once

#include <opencv2/core.hpp>

#include "core/units.hpp"

namespace tilewright {

// The frames that points are given in. In all of them x grows east and y south.

/// In pitches, which are tiles on level ground, from the centre of a tile or a screenshot.
using PitchPoint = cv::Point2d;
/// In pixels from the centre of a screenshot.
using ShotPoint = cv::Point2d;
/// In pixels on a mosaic's canvas, which is all cells side by side, from the south-west corner of cell (0,
/// 0).
using CanvasPoint = cv::Point2d;

/// `rect` with `margin` more on each side, but no further than the edges of a picture of `size`.
inline cv::Rect grown_within(const cv::Rect& rect, int margin, cv::Size size) {
  return (rect + cv::Size(2 * margin, 2 * margin) - cv::Point(margin, margin)) & cv::Rect({}, size);
}

inline PixelRect to_pixel_rect(const cv::Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

}  // namespace tilewright
