#include <gtest/gtest.h>

#include "core/error.hpp"
#include "core/shots/screenshot_name.hpp"
#include "crop/grid/camera_grid.hpp"

namespace tilewright {
namespace {

using Kind = ScreenshotName::Kind;

TEST(ScreenshotName, TakesTheLastTwoNumbers) {
  const std::vector<std::tuple<std::string, std::string, NamedPosition, Kind>> cases{
      {"eden_100_200.png", "eden", {100, 200}, Kind::whole},
      {"my_map_2_-50_-150.PNG", "my_map_2", {-50, -150}, Kind::whole},
      {"v1.2 é_0100_+5.Bmp", "v1.2 é", {100, 5}, Kind::whole},
      {"eden_100_200_tile.png", "eden", {100, 200}, Kind::crop},
      {"eden_62.5_-0.25.jpg", "eden", {62.5, -0.25}, Kind::whole},
      {"eden_62,5_125.png", "eden", {62.5, 125}, Kind::whole},
      {"eden_100_200.done", "eden", {100, 200}, Kind::tombstone},
  };
  for (const auto& [file, prefix, position, kind] : cases) {
    const ScreenshotName name = parse_screenshot_name(file).value();
    EXPECT_EQ(std::tie(name.prefix, name.position, name.kind), std::tie(prefix, position, kind)) << file;
  }
}

TEST(ScreenshotName, PassesOverOtherFiles) {
  for (const char* file : {"Thumbs.db", "desktop.ini", "._eden_1_2.png", "eden_1.png", "eden_1_2.txt",
                           "eden_1_2", "eden_1_2.png.tilewright-tmp", "eden_1_.png", "eden_1._2.png",
                           "eden_1.2.3_2.png", "eden_--1_2.png", ""}) {
    EXPECT_FALSE(parse_screenshot_name(file)) << file;
  }
}

TEST(ScreenshotName, SaturatesHugeNumbers) {
  EXPECT_LT(parse_screenshot_name("a_-99999999999999999999999_0.png").value().position.x, -2'000'000'000);
}

TEST(CameraGrid, StepIsTheCommonestGap) {
  using Cameras = std::vector<NamedPosition>;
  EXPECT_EQ(commonest_gap(Cameras{{0, 0}, {80, 0}, {160, 0}, {197, 0}, {400, 0}}), 80);
  EXPECT_EQ(commonest_gap(Cameras{{0, 0}, {60, 60}, {120, 120}}), 60);
  EXPECT_EQ(commonest_gap(Cameras{{7, 7}}), std::nullopt);
  EXPECT_EQ(unequal_gaps(Cameras{{0, 0}, {100, 0}, {0, 150}, {100, 150}}), (PerAxis<double>{100, 150}));
  EXPECT_EQ(unequal_gaps(Cameras{{0, 0}, {100, 0}, {0, 100}, {0, 300}, {0, 500}}), std::nullopt);
}

TEST(CameraGrid, CamerasEitherSideOfZeroGetDifferentTiles) {
  const std::vector<NamedPosition> cameras{{-150, -50}, {-50, -50}, {50, -50}, {13, 13}};
  const CameraGrid grid = fit_grid(cameras, {100, 100});
  EXPECT_EQ(grid.tile_of(cameras[0]), (TileIndex{-2, -1}));
  EXPECT_EQ(grid.tile_of(cameras[1]), (TileIndex{-1, -1}));
  EXPECT_EQ(grid.tile_of(cameras[2]), (TileIndex{0, -1}));
  EXPECT_FALSE(grid.holds(cameras[3]));
  EXPECT_EQ(grid.phase, (NamedPosition{50, 50}));
}

}  // namespace
}  // namespace tilewright
