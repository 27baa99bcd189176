#include "tests/support/solid_island.hpp"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

namespace test {
namespace {

constexpr double patch_metres = 4;
constexpr double placed_metres = 0.25;
constexpr double search_metres = 2;
constexpr double seam_metres = 2;
/// A match is only sure to a fraction of a pixel, so coarser pictures are enlarged for it.
constexpr double least_pixels_per_metre = 6;
/// A patch has texture both ways if the lesser eigenvalue of its gradients is this much.
constexpr double least_texture = 3;
/// A pixel is wrong if a channel is this far outside the range of the true pixels around it.
constexpr double wrong_levels = 20;

cv::Mat1f grey_levels(const cv::Mat& picture) {
  cv::Mat levels;
  cv::cvtColor(picture, levels, cv::COLOR_RGB2GRAY);
  return levels;
}

struct SoughtPatch {
  cv::Point centre;
  bool is_placed = false;
};

/// Looks for each textured patch of the truth in the map.
std::vector<SoughtPatch> find_patches(const cv::Mat1f& map, const cv::Mat1f& truth, double pixels_per_metre) {
  const int side = cvRound(patch_metres * pixels_per_metre);
  const int reach = cvCeil(search_metres * pixels_per_metre);
  cv::Mat1f texture;
  cv::cornerMinEigenVal(truth, texture, side / 2);

  const int zoom = cvCeil(least_pixels_per_metre / pixels_per_metre);
  cv::Mat1f large_map;
  cv::Mat1f large_truth;
  cv::resize(map, large_map, {}, zoom, zoom, cv::INTER_CUBIC);
  cv::resize(truth, large_truth, {}, zoom, zoom, cv::INTER_CUBIC);
  const auto square = [&](int x, int y, int width) {
    return cv::Rect(x * zoom, y * zoom, width * zoom, width * zoom);
  };

  std::vector<SoughtPatch> patches;
  for (int y = reach; y + side + reach <= truth.rows; y += side) {
    for (int x = reach; x + side + reach <= truth.cols; x += side) {
      const cv::Point centre(x + side / 2, y + side / 2);
      if (texture(centre) < least_texture) continue;
      const std::optional<double> pixels = displacement(
          large_truth(square(x, y, side)), large_map(square(x - reach, y - reach, side + 2 * reach)));
      patches.push_back({centre, pixels && *pixels <= placed_metres * pixels_per_metre * zoom});
    }
  }
  return patches;
}

cv::Mat1b wrong_pixels(const cv::Mat3b& map, const cv::Mat3b& truth) {
  cv::Mat darkest;
  cv::Mat lightest;
  cv::erode(truth, darkest, cv::Mat());
  cv::dilate(truth, lightest, cv::Mat());
  cv::Mat1b is_right;
  cv::inRange(map, darkest - cv::Scalar::all(wrong_levels), lightest + cv::Scalar::all(wrong_levels),
              is_right);
  return cv::Mat1b(~is_right);
}

/// The contrast of features a few pixels wide, which are coarser than a screenshot's grain.
double fine_contrast(const cv::Mat1f& levels, const cv::Mat1b& mask) {
  cv::Mat1f fine;
  cv::Mat1f coarse;
  cv::GaussianBlur(levels, fine, {}, 0.6);
  cv::GaussianBlur(levels, coarse, {}, 1.2);
  return cv::norm(fine, coarse, cv::NORM_L2, mask);
}

cv::Mat1b seams_of(cv::Size size, int pitch, int half_width) {
  cv::Mat1b is_seam(size, 0);
  for (int x = pitch; x < size.width; x += pitch) is_seam.colRange(x - half_width, x + half_width) = 255;
  for (int y = pitch; y < size.height; y += pitch) is_seam.rowRange(y - half_width, y + half_width) = 255;
  return is_seam;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const OrthoScore& score) {
  for (const auto& [name, part] : {std::pair("ground", score.ground),
                                   {"buildings", score.buildings},
                                   {"towers", score.towers},
                                   {"barns", score.barns},
                                   {"trees", score.trees},
                                   {"seams", score.seams}}) {
    out << fmt::format("{}: {:.1f}% of {} placed, {:.2f}% wrong\n", name, part.placed_pct, part.patches,
                       part.wrong_pct);
  }
  return out << fmt::format("detail: {:.2f}\n", score.detail);
}

void SolidIslandTest::simulate(const Arguments& options) {
  IslandTest::simulate(Arguments{"--solid"} + options);
  const cv::Mat kinds = load(dir / "shots/true-kinds.png");
  cv::extractChannel(kinds, is_building, 0);
  cv::extractChannel(kinds, is_tree, 1);
  cv::transform(cv::Mat3f(load(dir / "shots/true-surface.png")), true_surface,
                cv::Matx14d(256, 1, 1.0 / 256, -32768));
  // The simulated sea is much bluer than it is red, and its bare land is not.
  constexpr double bluest_land = -10;
  cv::Mat1f redness;
  cv::transform(cv::Mat3f(true_map), redness, cv::Matx13d(1, 0, -1));
  is_land = (redness > bluest_land) | is_building | is_tree;
}

cv::Mat3b SolidIslandTest::map_of(const std::string& site) const {
  const Json manifest = read_json(dir / site / "map.json");
  const double step = manifest["step"];
  const int size = manifest["tile_size"];
  // In tiles from the site's origin.
  const auto edge = [&](std::size_t axis, int cells) {
    return (truth["corner"][axis].get<double>() + cells * truth["step"].get<double>() -
            manifest["origin"][axis].get<double>()) /
           step;
  };
  const cv::Point2d south_west(edge(0, 0), edge(1, 0));
  const cv::Point2d north_east(edge(0, truth["columns"]), edge(1, truth["rows"]));
  const cv::Rect tiles(cv::Point(cvFloor(south_west.x), cvFloor(south_west.y)),
                       cv::Point(cvCeil(north_east.x), cvCeil(north_east.y)));
  cv::Mat3b joined(tiles.size() * size);
  for (int row = 0; row < tiles.height; ++row) {
    for (int column = 0; column < tiles.width; ++column) {
      load(enfusion_tile(dir / site, 0, tiles.x + column, tiles.y + row))
          .copyTo(joined({column * size, (tiles.height - 1 - row) * size, size, size}));
    }
  }
  const double scale = size / step / pixels_per_metre();
  const cv::Matx23d to_joined(scale, 0, (south_west.x - tiles.x) * size + (scale - 1) / 2,  //
                              0, scale, (tiles.br().y - north_east.y) * size + (scale - 1) / 2);
  cv::Mat3b map;
  cv::warpAffine(joined, map, to_joined, true_map.size(), cv::INTER_LANCZOS4 | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  return map;
}

OrthoScore SolidIslandTest::ortho_score(const cv::Mat3b& map) const {
  const cv::Mat1f found = grey_levels(map);
  const cv::Mat1f expected = grey_levels(true_map);
  const std::vector<SoughtPatch> patches = find_patches(found, expected, pixels_per_metre());
  const cv::Mat1b is_wrong = wrong_pixels(map, true_map);
  const auto part = [&](const cv::Mat& mask) {
    int count = 0;
    int placed = 0;
    for (const SoughtPatch& patch : patches) {
      if (mask.at<std::uint8_t>(patch.centre) == 0) continue;
      ++count;
      placed += patch.is_placed ? 1 : 0;
    }
    return PartScore{100.0 * placed / std::max(count, 1), 100 * cv::mean(is_wrong, mask)[0] / 255, count};
  };
  return {.ground = part(is_land & ~is_building & ~is_tree),
          .buildings = part(is_building),
          .towers = part(is_building & roofs_of("towers")),
          .barns = part(is_building & roofs_of("barns")),
          .trees = part(is_tree),
          .seams = part(is_land & seams_of(map.size(), tile_size, cvRound(seam_metres * pixels_per_metre()))),
          .detail = fine_contrast(found, is_land) / fine_contrast(expected, is_land)};
}

cv::Point2d SolidIslandTest::pixel_of(const Json& point) const {
  const auto from_corner = [&](std::size_t axis) {
    return (point[axis].get<double>() - truth["corner"][axis].get<double>()) * pixels_per_metre();
  };
  return {from_corner(0) - 0.5, true_map.rows - from_corner(1) - 0.5};
}

cv::Mat1b SolidIslandTest::roofs_of(const std::string& list) const {
  cv::Mat1b mask(true_map.size(), 0);
  for (const Json& roof : truth[list]) {
    std::vector<cv::Point> corners;
    for (const Json& corner : roof) corners.emplace_back(pixel_of(corner));
    cv::fillConvexPoly(mask, corners, 255);
  }
  return mask;
}

}  // namespace test
