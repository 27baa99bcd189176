#include "crop/seam_map.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image_matrix.hpp"

namespace tilewright {
namespace {

cv::Scalar heat_of(double badness) {
  const cv::Scalar blue(30, 70, 140);
  const cv::Scalar yellow(250, 215, 70);
  const cv::Scalar red(215, 30, 30);
  return badness < 1 ? blue + (yellow - blue) * badness
                     : yellow + (red - yellow) * std::min(1.0, (badness - 1) / 2);
}

}  // namespace

Image draw_seam_map(std::span<const Seam> seams, const SeamLimits& limits) {
  constexpr int wanted_side = 1024;
  std::vector<TileIndex> tiles;
  for (const Seam& seam : seams)
    tiles.insert(tiles.end(), {seam.tile, seam.runs_north ? seam.tile.moved(1, 0) : seam.tile.moved(0, 1)});
  const TileRange range = TileRange::around(tiles);
  const int half = std::clamp(wanted_side / 2 / std::max(range.columns(), range.rows()), 1, 32);

  Image picture({2 * half * range.columns(), 2 * half * range.rows()}, Image::rgb);
  cv::Mat canvas = as_matrix(picture);
  canvas = cv::Scalar::all(24);
  for (const Seam& seam : seams) {
    const cv::Point centre(2 * (seam.tile.x - range.south_west.x) + 1,
                           2 * (range.north_east.z - seam.tile.z) + 1);
    const cv::Point middle = (centre + (seam.runs_north ? cv::Point(1, 0) : cv::Point(0, -1))) * half;
    const int reach = half - 1;
    const std::array<cv::Point, 4> corners{{middle + cv::Point(reach, 0), middle + cv::Point(0, reach),
                                            middle - cv::Point(reach, 0), middle - cv::Point(0, reach)}};
    cv::fillConvexPoly(canvas, corners, heat_of(limits.badness(seam)));
  }
  return picture;
}

}  // namespace tilewright
