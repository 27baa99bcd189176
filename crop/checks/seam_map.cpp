#include "crop/checks/seam_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/image/chart.hpp"
#include "core/image/image_matrix.hpp"

namespace tilewright {
namespace {

constexpr Colour perfect{30, 70, 140};
constexpr Colour at_limit{250, 215, 70};
constexpr Colour far_past_limit{215, 30, 30};

cv::Scalar mixed(Colour from, Colour to, double share) {
  return as_scalar(from) * (1 - share) + as_scalar(to) * share;
}

cv::Scalar heat_of(double badness) {
  return badness < 1 ? mixed(perfect, at_limit, badness)
                     : mixed(at_limit, far_past_limit, std::min(1.0, (badness - 1) / 2));
}

}  // namespace

Image draw_seam_map(const SeamReport& report, const SeamLimits& limits) {
  constexpr int wanted_side = 1024;
  std::vector<TileIndex> tiles;
  for (const Seam& seam : report.seams)
    tiles.insert(tiles.end(), {seam.tile, seam.runs_north ? seam.tile.moved(1, 0) : seam.tile.moved(0, 1)});
  const TileRange range = TileRange::around(tiles);
  const int half = std::clamp(wanted_side / 2 / std::max(range.columns(), range.rows()), 1, 32);

  Image picture({2 * half * range.columns(), 2 * half * range.rows()}, Image::rgb);
  cv::Mat canvas = as_matrix(picture);
  canvas = as_scalar(chart_background);
  for (const Seam& seam : report.seams) {
    const cv::Point centre(2 * (seam.tile.x - range.south_west.x) + 1,
                           2 * (range.north_east.z - seam.tile.z) + 1);
    const cv::Point middle = (centre + (seam.runs_north ? cv::Point(1, 0) : cv::Point(0, -1))) * half;
    const int reach = half - 1;
    const std::array<cv::Point, 4> corners{{middle + cv::Point(reach, 0), middle + cv::Point(0, reach),
                                            middle - cv::Point(reach, 0), middle - cv::Point(0, reach)}};
    cv::fillConvexPoly(canvas, corners, heat_of(limits.badness(seam)));
  }
  const std::string limit =
      fmt::format("at the limit, {:g} m or {:g}%", limits.jump.value, 100 * limits.brightness);
  return as_chart(picture, report.grid.ground_of(range),
                  {{perfect, "no seam"}, {at_limit, limit}, {far_past_limit, "three times the limit"}});
}

}  // namespace tilewright
