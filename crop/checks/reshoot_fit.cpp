#include "crop/checks/reshoot_fit.hpp"

#include <opencv2/imgproc.hpp>

#include "core/error.hpp"
#include "crop/correlation.hpp"
#include "crop/geometry.hpp"
#include "crop/grid/overlap_match.hpp"
#include "crop/pitch/patch_match.hpp"

namespace tilewright {
namespace {

/// Pictures are compared at this many pixels to a tile, where hills move the ground by only a few.
constexpr double coarse_tile = 48;
constexpr double min_fit = 0.45;      ///< The normalised cross-correlation from which the ground is the same.
constexpr int min_compared_side = 6;  ///< A narrower overlap, in those pixels, is not compared.

cv::Mat1b shrunk(const cv::Mat1b& grey, double scale) {
  cv::Mat1b small;
  cv::resize(grey, small, {std::max(1, cvRound(grey.cols * scale)), std::max(1, cvRound(grey.rows * scale))},
             0, 0, cv::INTER_AREA);
  return small;
}

/// A high-pass filter, since any two stretches of land are alike in their broad shading.
cv::Mat1f fine_detail(const cv::Mat1b& grey) {
  cv::Mat1f levels;
  grey.convertTo(levels, CV_32F);
  cv::Mat1f broad;
  cv::GaussianBlur(levels, broad, {}, 2);
  levels -= broad;
  return levels;
}

std::optional<cv::Mat1b> known_tile(const Capture& capture, Pixels pitch, const EarlierMasters& masters,
                                    TileIndex tile, bool from_master) {
  try {
    if (from_master || !capture.has(tile)) {
      const std::optional<TilePixels> master = masters.pixels(tile);
      return master ? std::optional(grey_of(master->image, /*is_turned=*/false)) : std::nullopt;
    }
    const PictureFile file = capture.file_of(tile);
    const int side = cvRound(pitch.value);
    const PixelRect centre{(file.size().width - side) / 2, (file.size().height - side) / 2, side, side};
    return centre.lies_in(file.size()) ? std::optional(grey_of(file.read(centre), /*is_turned=*/false))
                                       : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // The damage is reported when that screenshot's tile is made.
  }
}

/// How well a tile's nearer part is found where it should be, or nullopt if it is too small or too blank.
std::optional<double> fit_of(const cv::Mat1b& view, const cv::Mat1b& tile, cv::Point direction) {
  const int side = tile.cols;
  const int slack = std::max(2, side / 8);
  const cv::Point own((view.cols - side) / 2, (view.rows - side) / 2);
  const cv::Rect place(own + direction * side, tile.size());
  const cv::Rect part =
      place & cv::Rect(own - cv::Point(side, side) / 2, tile.size() * 2) & cv::Rect({}, view.size());
  if (std::min(part.width, part.height) < min_compared_side || !has_texture(tile(part - place.tl())))
    return std::nullopt;
  const cv::Rect area = grown_within(part, slack, view.size());
  const cv::Mat1f scores = correlation_scores(fine_detail(view)(area), fine_detail(tile)(part - place.tl()));
  double best = 0;
  cv::minMaxLoc(scores, nullptr, &best);
  return best;
}

}  // namespace

bool fits_none_of(const Capture& capture, Pixels pitch, const EarlierMasters& masters, TileIndex camera,
                  const std::vector<TileIndex>& others) {
  const double side = std::min(coarse_tile, std::round(pitch.value));
  cv::Mat1b view;
  try {
    view = shrunk(grey_of(capture.file_of(camera).read_all(), /*is_turned=*/false), side / pitch.value);
  } catch (const InputError&) {
    return false;
  }
  bool was_compared = false;
  for (const TileIndex other : others) {
    const std::optional<cv::Mat1b> tile = known_tile(capture, pitch, masters, other, other == camera);
    const std::optional<double> fit =
        tile ? fit_of(view, shrunk(*tile, side / tile->cols), {other.x - camera.x, camera.z - other.z})
             : std::nullopt;
    if (fit >= min_fit) return false;
    was_compared |= fit.has_value();
  }
  return was_compared;
}

}  // namespace tilewright
