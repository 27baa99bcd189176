#include "compress/shade/shade_maps.hpp"

#include <fmt/core.h>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "compress/world_raster.hpp"
#include "core/error.hpp"
#include "core/image/aspect_ratio.hpp"
#include "core/image/formats/picture_file.hpp"
#include "core/image/image_matrix.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Raise it when the same surface gives other slopes.
constexpr int slope_version = 1;
constexpr int slopes_a_side = 8;
constexpr double slope_unit = 1000;

void stretch(Image& map, ShadeLevels levels) {
  const double factor = 255 / (levels.white - levels.black);
  as_matrix(map).convertTo(as_matrix(map), -1, factor, -factor * levels.black);
}

ShadeLevels levels_for(const cv::Mat& grey) {
  double darkest = 0;
  cv::minMaxLoc(grey, &darkest);
  const double for_neutral_mean = (cv::mean(grey)[0] - ShadeMap::neutral) * 255 / (255 - ShadeMap::neutral);
  return {std::clamp(for_neutral_mean, 0.0, std::min<double>(darkest, ShadeMap::neutral)), 255};
}

/// Lambert's law for a sun 45 degrees up, from the ground's rise to the east and to the south.
std::uint8_t hillshade(double east, double south) {
  const double light =
      (1 + (east + south) / std::numbers::sqrt2) / std::sqrt(1 + east * east + south * south);
  return cv::saturate_cast<std::uint8_t>(ShadeMap::neutral * light);
}

/// The slope of one block of a surface. It is level where little was measured, since interpolated ground
/// shows no real hill.
cv::Vec2d slope_of(const TileSurface& surface, cv::Point corner, int side, double altitudes_a_side) {
  cv::Vec2d rise;
  int measured = 0;
  const auto height = [&](int across, int down) {
    measured += static_cast<int>(surface.is_measured(corner.x + across, corner.y + down));
    return -1 / surface.scale(corner.x + across, corner.y + down);
  };
  for (int i = 0; i <= side; ++i)
    rise += cv::Vec2d(height(side, i) - height(0, i), height(i, side) - height(i, 0));
  return measured > 2 * (side + 1) ? rise / (side + 1) / altitudes_a_side : cv::Vec2d();
}

}  // namespace

ShadeMap shade_from_picture(const std::filesystem::path& path, Extent extent,
                            std::optional<ShadeLevels> levels) {
  const PictureFile file(path);
  // A shade is stretched to fit, so it may be further from the map's shape than a source may.
  const double stretched = (extent.height / extent.width) * file.size().width / file.size().height;
  if (std::abs(stretched - 1) > 0.01 + 1.0 / std::min(file.size().width, file.size().height)) {
    throw InputError(path, describe_other_shape(extent, file.size()),
                     "Give --shade a picture of the whole map, north up");
  }
  ShadeMap map{Image(file.size(), 1), extent.rect()};
  cv::cvtColor(as_matrix(file.read_all()), as_matrix(map.levels), cv::COLOR_RGB2GRAY);
  stretch(map.levels, levels ? *levels : levels_for(as_matrix(map.levels)));
  // The game's map is made of small blocks, which would show on tiles six times as fine.
  cv::GaussianBlur(as_matrix(map.levels), as_matrix(map.levels), {}, 1.5, 1.5, cv::BORDER_REPLICATE);
  return map;
}

ShadeMap shade_from_heights(const Heights& heights, ShadeLevels levels) {
  ShadeMap map{Image({heights.columns, heights.rows}, 1), ground_under(heights)};
  const auto at = [&](int column, int row) {
    return heights.samples[static_cast<std::size_t>(row) * static_cast<std::size_t>(heights.columns) +
                           static_cast<std::size_t>(column)];
  };
  for (int row = 0; row < heights.rows; ++row) {
    const auto [above, below] = std::pair(std::max(row - 1, 0), std::min(row + 1, heights.rows - 1));
    for (int column = 0; column < heights.columns; ++column) {
      const auto [left, right] =
          std::pair(std::max(column - 1, 0), std::min(column + 1, heights.columns - 1));
      const double east =
          (at(right, row) - at(left, row)) / (heights.cell_x.value * std::max(1, right - left));
      const double south =
          (at(column, below) - at(column, above)) / (heights.cell_z.value * std::max(1, below - above));
      *map.levels.at(column, row) = std::isnan(east + south) ? ShadeMap::neutral : hillshade(east, south);
    }
  }
  stretch(map.levels, levels);
  return map;
}

TileStatistics::Statistic slope_question(const TileGrid& grid, Metres altitude) {
  constexpr int side = (TileSurface::nodes - 1) / slopes_a_side;
  const double altitudes_a_side = grid.step / altitude / slopes_a_side;
  return {"slopes", key_of(slope_version, altitudes_a_side), [altitudes_a_side](const TilePixels& tile) {
            TileStatistics::Numbers numbers;
            for (int block = 0; block < slopes_a_side * slopes_a_side && !tile.surface.empty(); ++block) {
              const cv::Point corner = cv::Point(block % slopes_a_side, block / slopes_a_side) * side;
              const cv::Vec2i slope = slope_of(tile.surface, corner, side, altitudes_a_side) * slope_unit;
              numbers.insert(numbers.end(), {slope[0], slope[1]});
            }
            return numbers;
          }};
}

ShadeMap shade_from_slopes(const TileStatistics& slopes, const TileGrid& grid, const TileRange& tiles,
                           ShadeLevels levels) {
  cv::Mat2f rises(tiles.rows() * slopes_a_side, tiles.columns() * slopes_a_side, cv::Vec2f());
  for (const auto& [tile, numbers] : slopes.values()) {
    if (numbers.size() != 2 * slopes_a_side * slopes_a_side || !tiles.contains(tile)) continue;
    const cv::Point corner =
        cv::Point(tile.x - tiles.south_west.x, tiles.north_east.z - tile.z) * slopes_a_side;
    cv::Mat(numbers)
        .reshape(2, slopes_a_side)
        .convertTo(rises(cv::Rect(corner, cv::Size(slopes_a_side, slopes_a_side))), CV_32F, 1 / slope_unit);
  }
  // The blur keeps hills, and removes single trees and roofs.
  cv::GaussianBlur(rises, rises, {5, 5}, 0.9, 0.9, cv::BORDER_REPLICATE);
  ShadeMap map{Image({rises.cols, rises.rows}, 1), grid.ground_of(tiles)};
  std::transform(rises.begin(), rises.end(), map.levels.at(0, 0),
                 [](const cv::Vec2f& rise) { return hillshade(rise[0], rise[1]); });
  stretch(map.levels, levels);
  return map;
}

}  // namespace tilewright
