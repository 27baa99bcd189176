#include "crop/ortho/cuts.hpp"

#include <gtest/gtest.h>

#include "core/image/image_matrix.hpp"

namespace test {
namespace {

constexpr int cut_tile_size = 80;
constexpr int cut_block = 2;
constexpr int cut_margin = 14;

/// A quarter of a map with one building. Its colour says which tile it is from, and nothing else differs.
tilewright::PlacedPatch quarter_of_map(cv::Point quarter, const cv::Rect& building, cv::Point tile) {
  const int side = cut_tile_size / 2;
  const cv::Rect place(quarter * side - cv::Point(cut_margin, cut_margin),
                       cv::Size(1, 1) * (side + 2 * cut_margin));
  const auto patch = std::make_shared<tilewright::Patch>();
  patch->colours = tilewright::Image({place.width, place.height}, 3);
  const cv::Point own_tile(cvFloor(quarter.x / 2.0), cvFloor(quarter.y / 2.0));
  tilewright::as_matrix(patch->colours).setTo(cv::Scalar(1 + own_tile.x, 1 + own_tile.y, 0));
  patch->brightness = cv::Mat1b(place.size() / cut_block, 90);
  patch->obstacles = cv::Mat1b(place.size() / cut_block, std::uint8_t{0});
  if (const cv::Rect part = building & place; !part.empty())
    patch->obstacles(cv::Rect((part.tl() - place.tl()) / cut_block, part.size() / cut_block)) = 100;
  return {patch, place - tile * cut_tile_size};
}

/// The tile that each pixel of a map of 2x2 tiles comes from.
cv::Mat3b sources_around(const cv::Rect& building) {
  cv::Mat3b map(2 * cut_tile_size, 2 * cut_tile_size);
  for (const cv::Point tile : {cv::Point(0, 0), cv::Point(1, 0), cv::Point(0, 1), cv::Point(1, 1)}) {
    tilewright::PatchGrid grid;
    for (int i = 0; i < 16; ++i)
      grid.at(i / 4).at(i % 4) = quarter_of_map(2 * tile + cv::Point(i % 4 - 1, i / 4 - 1), building, tile);
    const tilewright::Image joined =
        joined_along_cuts(grid, cut_tile_size, cut_block, 0, tilewright::Alpha::ignore);
    tilewright::as_matrix(joined).copyTo(
        map(cv::Rect(tile * cut_tile_size, cv::Size(cut_tile_size, cut_tile_size))));
  }
  return map;
}

TEST(Cuts, RunAlongTheTilesEdgesOverOpenGround) {
  const cv::Mat3b map = sources_around({});
  for (int i = 0; i < static_cast<int>(map.total()); ++i)
    ASSERT_EQ(cv::Vec3i(map(i)),
              cv::Vec3i(1 + i % map.cols / cut_tile_size, 1 + i / map.cols / cut_tile_size, 0))
        << i;
}

TEST(Cuts, LeaveABuildingOnAnEdgeOrACornerToOneScreenshot) {
  for (const cv::Rect building :
       {cv::Rect(74, 14, 14, 12), cv::Rect(70, 34, 16, 14), cv::Rect(12, 72, 16, 14),
        cv::Rect(110, 76, 20, 12), cv::Rect(72, 74, 12, 14), cv::Rect(76, 70, 14, 16)}) {
    // The outermost block of an obstacle is a margin around the building itself.
    const cv::Mat3b roof = sources_around(building)(building + cv::Point(2, 2) - cv::Size(4, 4));
    EXPECT_EQ(cv::norm(roof, cv::Mat3b(roof.size(), roof(0)), cv::NORM_INF), 0) << building;
  }
}

}  // namespace
}  // namespace test
