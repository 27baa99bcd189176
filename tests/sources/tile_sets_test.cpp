#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "tests/support/grid.hpp"

namespace test {
namespace {

using testing::HasSubstr;

class TileSets : public MosaicTest {
 protected:
  const CutGrid tiles{.columns = 4, .rows = 4, .frame = {64, 64}, .pitch = {64, 64}};
};

TEST_F(TileSets, AZoomTreeIsReadWithItsRowsEitherWay) {
  for (const bool counts_from_north : {true, false}) {
    clear();
    tiles.save_to(dir / "shots",
                  [&](int x, int y) { return fmt::format("2/{}/{}.png", x, counts_from_north ? y : 3 - y); });
    save(dir / "shots/0/0/0.png", texture(64, 64, 9));
    build("shots", {"--extent", "512"});
    EXPECT_EQ(difference(mosaic(), tiles.map()), 0) << counts_from_north;
    EXPECT_EQ(manifest()["bounds"], Json({0, 0, 512, 512}));
  }
}

TEST_F(TileSets, AreReplacedAsAWholeByAnotherKindOfSource) {
  tiles.save_to(dir / "tree", [](int x, int y) { return fmt::format("2/{}/{}.png", x, y); });
  const CutGrid other{.seed = 2};
  other.save_to(dir / "shots", [](int x, int y) { return fmt::format("map_r{}_c{}.png", y, x); });
  build("tree");
  EXPECT_EQ(build("shots")["set_aside"], 16);
  EXPECT_EQ(difference(mosaic(), other.map()), 0);
}

TEST_F(TileSets, OurOwnSitesAndArchivesComeBackInTheirPlace) {
  FlatCapture{.columns = 5, .rows = 3, .first_x = -130, .first_z = 270}.save_to(dir / "shots");
  build("shots", {}, "xyz");
  build("shots", {"--layout", "enfusion"}, "enfusion");
  build("shots", {"--archive"}, "archived");
  ok({"export", "mbtiles", "xyz", "-o", "map.mbtiles"});
  ok({"export", "pmtiles", "xyz", "-o", "map.pmtiles"});
  const cv::Mat expected = mosaic("xyz");
  for (const char* source : {"xyz", "xyz/tiles", "enfusion", "archived", "map.mbtiles", "map.pmtiles"}) {
    clear({"site", "site.work"});
    EXPECT_EQ(build(source)["lod0_tiles"], 15) << source;
    EXPECT_EQ(difference(mosaic(), expected), 0) << source;
    EXPECT_EQ(manifest()["bounds"], Json({-180, 220, 320, 520})) << source;
    EXPECT_EQ(build(source)["lod0_made"], 0) << source;
  }
}

TEST_F(TileSets, ADamagedArchiveIsNamed) {
  FlatCapture{}.save_to(dir / "shots");
  build("shots");
  for (const std::string kind : {"mbtiles", "pmtiles"}) {
    ok({"export", kind, "site", "-o", "map." + kind});
    fs::resize_file(dir / ("map." + kind), 140);
    fails(1, {"build", "map." + kind, "other"}, {"map." + kind});
  }
}

TEST_F(TileSets, ASiteIsNotBuiltFromItself) {
  FlatCapture{}.save_to(dir / "shots");
  build("shots", {"--one-shot"});
  const Snapshot before = snapshot(dir / "site");
  for (const char* source : {"site", "site/tiles"})
    EXPECT_NE(run({"build", source, "site"}).code, 0) << source;
  EXPECT_THAT(differences(before, snapshot(dir / "site")), testing::IsEmpty());
}

TEST_F(TileSets, EnlargedTilesHaveNoStepAtTheirEdges) {
  cv::Mat3b ramp(16, 32);
  for (int x = 0; x < 32; ++x) ramp.col(x) = cv::Vec3b::all(static_cast<uchar>(8 * x));
  for (int x = 0; x < 2; ++x)
    save(enfusion_tile(dir / "tree", 0, x, 0).lexically_normal(), ramp(cv::Rect(16 * x, 0, 16, 16)));
  build("tree", {"--tile-size", "64"});
  const cv::Mat3b made = mosaic();
  for (int x = 56; x < 72; ++x) EXPECT_EQ(made(30, x)[0], 2 * x - 3) << x;
}

TEST_F(TileSets, OnePictureTakesAnOriginAndAPixelOfSlack) {
  save(dir / "map.png", texture(201, 200, 1));
  const Outcome outcome = run({"build", "map.png", "site", "--extent", "1000", "--origin=-500,-500"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("201x200"));
  EXPECT_EQ(manifest()["bounds"], Json({-500, -500, 500, 500}));
  save(dir / "map.png", texture(220, 200, 1));
  fails(1, {"build", "map.png", "other", "--extent", "1000"}, {"aspect ratio"});
}

TEST_F(TileSets, WhollyTransparentTilesAreNotWritten) {
  cv::Mat4b picture(256, 256, cv::Vec4b(0, 0, 0, 0));
  picture(cv::Rect(0, 128, 128, 128)) = cv::Vec4b(200, 40, 40, 255);
  save(dir / "map.png", picture);
  for (const Arguments& options : {Arguments{}, {}, {"--one-shot"}}) {
    build("map.png", Arguments{"--extent", "256", "--tile-size", "64"} + options);
    EXPECT_EQ(files_in(dir / "site/tiles/2").size(), 4);
    ok({"check", "site", "site"});
  }
}

TEST_F(TileSets, ABlankSourceGetsAWarning) {
  save(dir / "black.png", cv::Mat3b(64, 64, cv::Vec3b(3, 1, 1)));
  save(dir / "clear.png", cv::Mat4b(64, 64, cv::Vec4b(200, 40, 40, 0)));
  save(dir / "sound.png", texture(64, 64, 1));
  const auto warnings = [&](const std::string& name) {
    return run({"build", name + ".png", name, "--extent", "64", "-q"}).err;
  };
  EXPECT_THAT(warnings("black"), HasSubstr("black"));
  EXPECT_THAT(warnings("clear"), HasSubstr("transparent"));
  EXPECT_EQ(warnings("sound"), "");
}

TEST_F(TileSets, PaintedSeaIsDarkerWhereItIsDeeperAndLeavesTheLand) {
  const cv::Mat3b picture = texture(256, 256, 1);
  save(dir / "map.png", picture);
  std::string heights = "ncols 17\nnrows 17\nxllcenter 0\nyllcenter 0\ncellsize 16\n";
  for (int i = 0; i < 17 * 17; ++i)
    heights += fmt::format("{} ", (i % 17 - 10) * 16);  // The coast is at x = 160.
  write(dir / "heights.asc", heights);
  const Arguments painted{"--extent", "256", "--tile-size", "64", "--heights", "heights.asc", "--paint-sea"};
  build("map.png", painted);
  const cv::Mat made = mosaic();
  EXPECT_EQ(difference(made.colRange(162, 256), picture.colRange(162, 256)), 0);
  const cv::Scalar shallow = cv::mean(made.colRange(145, 150));
  const cv::Scalar deep = cv::mean(made.colRange(0, 10));
  EXPECT_GT(deep[2], deep[0]);
  EXPECT_GT(shallow[2], shallow[0]);
  EXPECT_GT(shallow[1], deep[1] + 10);

  build("map.png", painted + Arguments{"--skip-sea"}, "lean");
  EXPECT_LT(files_in(dir / "lean/tiles/2").size(), 16);
  const cv::Mat lean = mosaic("lean");
  EXPECT_EQ(difference(lean, made.colRange(256 - lean.cols, 256)), 0);
  EXPECT_EQ(manifest("lean")["background"], manifest()["background"]);
  fails(2, {"build", "map.png", "other", "--extent", "256", "--paint-sea"}, {"--heights"});
}

}  // namespace
}  // namespace test
