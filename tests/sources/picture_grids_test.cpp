#include <fmt/core.h>

#include <opencv2/imgproc.hpp>
#include <random>

#include "tests/support/grid.hpp"

namespace test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string by_cell(int column, int row) { return fmt::format("shot_r{:02}_c{:02}.png", row, column); }

class PictureGrids : public MosaicTest {
 protected:
  int between(int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
  }

  /// An overlap is none, a few pixels or a large share, in turn.
  CutGrid random_grid(int round) {
    const auto overlap = [&](int pitch) {
      return std::array{0, between(2, 12), between(pitch / 3, 2 * pitch)}.at(round % 3);
    };
    CutGrid grid{.columns = between(2, 4),
                 .rows = between(2, 4),
                 .pitch = {between(48, 120), between(48, 120)},
                 .seed = round};
    if (round % 4 == 0) grid.pitch.height = grid.pitch.width;
    grid.frame = grid.pitch + cv::Size(overlap(grid.pitch.width), overlap(grid.pitch.height));
    return grid;
  }

  static std::string describe(const CutGrid& grid) {
    return fmt::format("seed {}: {}x{} pictures of {}x{} at a pitch of {},{}", grid.seed, grid.columns,
                       grid.rows, grid.frame.width, grid.frame.height, grid.pitch.width, grid.pitch.height);
  }

  std::mt19937 random{13};
};

TEST_F(PictureGrids, AnyColumnsAndRowsGiveTheirOwnPixelsBack) {
  const std::vector<std::pair<std::string, std::string>> namings{
      {"*_r{row}_c{col}", "scan 7_r{1:03}_c{0:03}.png"},
      {"{col}/{row}", "{0}/{1}.png"},
      {"y{row}/x{col}", "Y{1}/X{0}.bmp"},
      {"tile({col},{row})", "tile({0},{1}).tga"},
      {"{row}-{col}", "{1}-{0}.png"}};
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const CutGrid grid = random_grid(round);
    const auto& naming = namings[random() % namings.size()];
    const bool counts_from_north = random() % 2 == 0;
    const int first = between(0, 12);
    SCOPED_TRACE(describe(grid) + ", " + naming.first +
                 (counts_from_north ? " from the north" : " from the south"));
    clear();
    grid.save_to(dir / "shots", [&](int column, int row) {
      return fmt::format(fmt::runtime(naming.second), first + column,
                         first + (counts_from_north ? row : grid.rows - 1 - row));
    });
    Arguments options{"--names", naming.first};
    if (round % 5 == 0)
      options = options + Arguments{"--pitch", fmt::format("{},{}", grid.pitch.width, grid.pitch.height)};
    if (round % 7 == 0) options = options + Arguments{"--first-row", counts_from_north ? "north" : "south"};
    build("shots", options);
    EXPECT_EQ(difference(mosaic(), grid.map()), 0);
  }
}

TEST_F(PictureGrids, AnyNamesInMetresGiveTheirOwnPixelsBackInTheirPlace) {
  for (int round = 0; round < 36 && !HasFailure(); ++round) {
    const CutGrid grid = random_grid(round);
    const double metres_a_pixel = std::array{0.125, 0.5, 1.25, 2.0}.at(random() % 4);
    const cv::Point2d step(grid.pitch.width * metres_a_pixel, grid.pitch.height * metres_a_pixel);
    const cv::Point2d first(between(-800, 800) / 4.0, between(-800, 800) / 4.0);
    const bool has_pattern = round % 2 == 1;
    SCOPED_TRACE(describe(grid) + fmt::format(", {} m a pixel from {},{}", metres_a_pixel, first.x, first.y));
    clear();
    grid.save_to(dir / "shots", [&](int column, int row) {
      return fmt::format(fmt::runtime(has_pattern ? "z{1}/x{0}.png" : "my_map_{0}_{1}.png"),
                         first.x + column * step.x, first.y + (grid.rows - 1 - row) * step.y);
    });
    build("shots", has_pattern ? Arguments{"--names", "z{z}/x{x}"} : Arguments{});
    EXPECT_EQ(difference(mosaic(), grid.map()), 0);
    // An odd overlap puts the middle of a picture half a pixel off that of its cell.
    EXPECT_THAT(
        manifest()["bounds"].get<std::vector<double>>(),
        testing::Pointwise(testing::DoubleNear(metres_a_pixel / 2 + 1e-6),
                           {first.x - step.x / 2, first.y - step.y / 2,
                            first.x + (grid.columns - 0.5) * step.x, first.y + (grid.rows - 0.5) * step.y}));
  }
}

TEST_F(PictureGrids, WholeScreensSideBySideAreOneMap) {
  for (const int overlap : {0, 16}) {
    const CutGrid grid{
        .columns = 2, .rows = 2, .frame = {1920, 1080}, .pitch = {1920 - overlap, 1080 - overlap}};
    clear();
    grid.save_to(dir / "shots",
                 [](int column, int row) { return fmt::format("ortho_{}_{}.bmp", column, row); });
    build("shots");
    EXPECT_EQ(difference(mosaic(), grid.map()), 0) << overlap;
    EXPECT_EQ(manifest()["tile_size"], 512);
  }
}

TEST_F(PictureGrids, TheScaleIsTheStepsOrTheExtentsOrAMetreAPixel) {
  const CutGrid grid{.columns = 4, .rows = 2};
  grid.save_to(dir / "shots", by_cell);
  const auto bounds_with = [&](const Arguments& options) {
    clear({"site", "site.work"});
    build("shots", options);
    EXPECT_EQ(difference(mosaic(), grid.map()), 0);
    return manifest()["bounds"];
  };
  EXPECT_EQ(bounds_with({}), Json({0, 0, 256, 96}));
  warns({"build", "shots", "site"}, {"a pixel is taken to be a metre"});
  EXPECT_EQ(bounds_with({"--step", "16,12"}), Json({0, 0, 64, 24}));
  EXPECT_EQ(bounds_with({"--step", "32", "--origin=-10.5,20"}), Json({-10.5, 20, 117.5, 68}));
  EXPECT_EQ(bounds_with({"--extent", "2560x960"}), Json({0, 0, 2560, 960}));
  fails(1, {"build", "shots", "other", "--extent", "1000"}, {"aspect ratio", "--step"});
}

TEST_F(PictureGrids, TileStepCutsTilesAcrossThePictures) {
  const FlatCapture capture{
      .columns = 3, .rows = 2, .first_x = 50, .first_z = 50, .pitch = 64, .size = {160, 96}};
  capture.save_to(dir / "shots");
  build("shots", {}, "whole");
  EXPECT_EQ(build("shots", {"--tile-step", "50"})["lod0_tiles"], 24);
  EXPECT_EQ(manifest()["step"], 50);
  EXPECT_EQ(manifest()["tile_size"], 32);
  EXPECT_EQ(difference(mosaic(), mosaic("whole")), 0);
}

TEST_F(PictureGrids, RowsAreNeverStackedTheWrongWayRound) {
  const CutGrid grid{.pitch = {48, 48}};
  grid.save_to(dir / "shots",
               [](int column, int row) { return fmt::format("map_{}_{}.png", 100 * column, 100 * row); });
  fails(1, {"build", "shots", "site"}, {"--first-row north"});
  fails(1, {"build", "shots", "site", "--pitch", "48"}, {"--first-row north"});
  build("shots", {"--first-row", "north"});
  EXPECT_EQ(difference(mosaic(), grid.map()), 0);

  grid.save_to(dir / "cells", by_cell);
  fails(1, {"build", "cells", "other", "--first-row", "south", "--pitch", "48"}, {"lowest in the north"});
}

TEST_F(PictureGrids, UnrelatedPicturesAreRefusedWithTheOptionsThatSettleIt) {
  for (int i = 0; i < 9; ++i) save(dir / "shots" / by_cell(i % 3, i / 3), texture(96, 64, i));
  fails(1, {"build", "shots", "site"}, {"match nowhere", "--first-row", "--pitch", "96,64"});
  fails(1, {"build", "shots", "site", "--first-row", "north"}, {"--pitch"});
  build("shots", {"--first-row", "north", "--pitch", "96,64"});
  EXPECT_EQ(difference(mosaic()(cv::Rect(96, 128, 96, 64)), texture(96, 64, 7)), 0);
}

TEST_F(PictureGrids, WhatIsLeftOutIsCountedAndNamed) {
  const FlatCapture capture;
  capture.save_to(dir / "shots");
  for (const char* name : {"eden_130_40.png", "trial_0_0.png", "overview.png"})
    save(dir / "shots" / name, capture.screenshot(0, 0));
  const Outcome outcome = run({"build", "shots", "site", "--json"});
  for (const char* words :
       {"eden_130_40.png", "--step", "trial_0_0.png", "--prefix", "overview.png", "--names"})
    EXPECT_THAT(outcome.err, HasSubstr(words));
  EXPECT_EQ(outcome.json()["lod0_tiles"], 9);
}

TEST_F(PictureGrids, GroundNorthAndWestOfTheFirstCellHasAnXyzNumber) {
  const FlatCapture capture{.columns = 4, .rows = 4, .first_x = -150, .first_z = -150};
  capture.save_to(dir / "shots");
  EXPECT_EQ(build("shots")["lod0_tiles"], 16);
  EXPECT_EQ(difference(mosaic(), capture.whole_ground()(cv::Rect(32, 16, 128, 128))), 0);
  EXPECT_EQ(manifest()["bounds"], Json({-200, -200, 200, 200}));
}

/// As a terrain tool cuts them: 16 px of overlap on each side, and the map's last pixel repeated past its
/// edge.
cv::Mat3b save_satellite_tiles(const fs::path& folder, int side, int tile, int seed) {
  cv::Mat3b map = texture(side, side, seed);
  const int pitch = tile - 32;
  const int count = (side + pitch - 1) / pitch;
  cv::Mat3b padded;
  cv::copyMakeBorder(map, padded, 16, count * pitch + 16 - side, 16, count * pitch + 16 - side,
                     cv::BORDER_REPLICATE);
  for (int i = 0; i < count * count; ++i) {
    save(folder / fmt::format("S_{:03}_{:03}_lco.png", i % count, i / count),
         padded(cv::Rect(i % count * pitch, i / count * pitch, tile, tile)));
  }
  return map;
}

TEST_F(PictureGrids, SatelliteTilesLoseTheirOverlapAndPadding) {
  for (int round = 0; round < 6; ++round) {
    const int side = round == 0 ? 288 : between(200, 420);
    SCOPED_TRACE(side);
    clear();
    const cv::Mat3b map = save_satellite_tiles(dir / "shots", side, 128, round);
    save(dir / "shots/M_000_000_lca.png", texture(128, 128, 99));
    build("shots", round % 2 == 0 ? Arguments{"--extent", "1000"} : Arguments{});
    EXPECT_EQ(difference(mosaic(), map), 0);
    const int metres = round % 2 == 0 ? 1000 : side;
    EXPECT_EQ(manifest()["bounds"], Json({0, 0, metres, metres}));
  }
}

TEST_F(PictureGrids, APaaIsRefusedWithTheWayToConvertIt) {
  write(dir / "shots/S_000_000_lco.paa", "\x01\xffGGAT");
  fails(1, {"build", "shots", "site"}, {"S_000_000_lco.paa", "ImageToPAA"});
}

TEST_F(PictureGrids, AGradMehFolderBringsItsWorld) {
  const CutGrid grid{.columns = 4, .rows = 4, .frame = {64, 64}, .pitch = {64, 64}};
  grid.save_to(dir / "shots", [](int column, int row) { return fmt::format("sat/{}/{}.png", column, row); });
  save(dir / "shots/preview.png", texture(32, 32, 2));
  write(dir / "shots/meta.json", R"({"worldName": "isle", "displayName": "The Isle", "worldSize": 2048})");
  build("shots");
  EXPECT_EQ(difference(mosaic(), grid.map()), 0);
  EXPECT_EQ(manifest()["bounds"], Json({0, 0, 2048, 2048}));
  EXPECT_THAT(read(dir / "site/index.html"), HasSubstr("The Isle"));
}

TEST_F(PictureGrids, ARebuildRedoesOnlyTheTilesUnderAChangedPictureAndKeepsThoseOfAGoneOne) {
  const CutGrid grid{.columns = 4, .rows = 3, .frame = {330, 260}, .pitch = {300, 240}};
  grid.save_to(dir / "shots", by_cell);
  EXPECT_EQ(build("shots")["lod0_made"], 6);
  EXPECT_EQ(build("shots")["lod0_made"], 0);

  cv::Mat3b changed = load(dir / "shots" / by_cell(0, 2));
  changed(cv::Rect(100, 100, 20, 20)) = cv::Vec3b(255, 0, 0);
  save(dir / "shots" / by_cell(0, 2), changed);
  EXPECT_EQ(build("shots")["lod0_made"], 1);
  cv::Mat3b expected = grid.map();
  expected(cv::Rect(85, 570, 20, 20)) = cv::Vec3b(255, 0, 0);
  EXPECT_EQ(difference(mosaic(), expected), 0);

  fs::remove(dir / "shots" / by_cell(3, 0));
  build("shots");
  EXPECT_EQ(difference(mosaic(), expected), 0);
}

TEST_F(PictureGrids, ShardsMakeTheSameSite) {
  const CutGrid grid{.columns = 4, .rows = 4, .frame = {330, 260}, .pitch = {300, 240}};
  grid.save_to(dir / "shots", by_cell);
  build("shots", {}, "whole");
  ok({"calibrate", "shots", "-o", "calibration.json"});
  for (const char* shard : {"2/2", "1/2"})
    build("shots", {"--calibration", "calibration.json", "--shard", shard});
  EXPECT_EQ(build("shots", {"--calibration", "calibration.json"})["lod0_made"], 0);
  EXPECT_THAT(differences(dir / "site", dir / "whole"), IsEmpty());
}

TEST_F(PictureGrids, StatusNamesWhatIsMissingOrDamaged) {
  CutGrid{}.save_to(dir / "shots", by_cell);
  EXPECT_EQ(ok({"capture", "status", "shots"})["present"], 9);
  fs::remove(dir / "shots" / by_cell(1, 1));
  fs::resize_file(dir / "shots" / by_cell(2, 0), 300);
  const Outcome outcome = run({"capture", "status", "shots", "--json"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.json()["missing"].size(), 1);
  EXPECT_THAT(outcome.out, HasSubstr(by_cell(2, 0)));
}

TEST_F(PictureGrids, BalanceEvensOutOblongPicturesAndCheckSeamsShowsIt) {
  for (const int overlap : {60, 8}) {
    SCOPED_TRACE(overlap);
    clear();
    const CutGrid grid{.frame = {200 + overlap, 150 + overlap}, .pitch = {200, 150}};
    grid.save_to(dir / "shots", by_cell);
    for (int i = 0; i < 9; ++i) {
      const fs::path file = dir / "shots" / by_cell(i % 3, i / 3);
      save(file, load(file) * (i % 2 == 0 ? 0.92 : 1.1));
    }
    const auto unevenness = [&](const Arguments& options) {
      build("shots", options);
      const cv::Mat made = mosaic();
      std::vector<double> gains;
      for (int i = 0; i < 9; ++i) {
        const cv::Rect cell(i % 3 * 200, i / 3 * 150, 200, 150);
        gains.push_back(cv::mean(made(cell))[1] / cv::mean(grid.map()(cell))[1]);
      }
      return std::ranges::max(gains) / std::ranges::min(gains) - 1;
    };
    EXPECT_GT(unevenness({}), 0.15);
    EXPECT_LT(unevenness({"--balance"}), 0.02);
    EXPECT_EQ(run({"check", "seams", "shots"}).code, 3);
    EXPECT_EQ(ok({"check", "seams", "shots", "--balance"})["seams"], 12);
  }
}

}  // namespace
}  // namespace test
