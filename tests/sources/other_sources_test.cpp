#include <opencv2/imgproc.hpp>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::IsEmpty;

class TileTree : public ProgramTest {
 protected:
  void SetUp() override {
    for (int i = 0; i < 6; ++i)
      save(enfusion_tile(dir / "old", 0, i % 3 - 1, i / 3, "jpg"), texture(48, 48, i));
    write(enfusion_tile(dir / "old", 1, 0, 0, "jpg"), "coarser levels are not read");
  }

  bool passes_through(const Arguments& options) {
    ok(Arguments{"build", "old/LODS", "site", "--layout", "enfusion"} + options);
    return differences(dir / "old/LODS/0", dir / "site/LODS/0").empty();
  }
};

TEST_F(TileTree, JpegsPassThroughUnlessSomethingWouldChangeThem) {
  EXPECT_TRUE(passes_through({}));
  for (const Arguments& options :
       {Arguments{"--quality", "70"}, {"--gamma", "1.1"}, {"--tile-size", "32"}, {"--progressive"}}) {
    EXPECT_FALSE(passes_through(options)) << options[0];
  }
  EXPECT_TRUE(passes_through({"--one-shot"}));
}

TEST_F(TileTree, TakesBalanceWhichOneOfItsPicturesAloneRefuses) {
  EXPECT_EQ(ok({"build", "old/LODS", "site", "--balance"})["lod0_tiles"], 6);
  save(dir / "one.png", texture(48, 48, 0));
  fails(2, {"build", "one.png", "other", "--extent", "48", "--balance"}, {"--balance does not apply"});
}

TEST_F(TileTree, AnUnrelatedMapJsonAboveItIsSkipped) {
  fs::rename(dir / "old/LODS", dir / "tree");
  write(dir / "map.json", R"({"name": "other", "step": 7})");
  EXPECT_EQ(ok({"build", "tree", "site"})["step"], 100);
  write(dir / "map.json", R"({"step": 7, "origin": [0, 0]})");
  EXPECT_EQ(ok({"build", "tree", "site"})["step"], 7);
}

TEST_F(TileTree, TheStagesGiveTheSameSiteWithoutTheTree) {
  ok({"build", "old", "site"});
  ok({"crop", "old/LODS/", "work"});
  fs::remove_all(dir / "old");
  ok({"lod", "work"});
  ok({"compress", "work", "staged"});
  ok({"export", "site", "staged"});
  EXPECT_THAT(differences(dir / "site", dir / "staged"), IsEmpty());
}

TEST_F(TileTree, TakesItsPositionFromMapJsonOrTheOldToolsDefaults) {
  const auto position = [&](const Arguments& options) {
    ok(Arguments{"build", "old/LODS", "site"} + options);
    const Json map = read_json(dir / "site/map.json");
    return Json{map["step"], map["origin"], map["bounds"]};
  };
  EXPECT_EQ(position({}), Json::parse("[100, [-50, -50], [-150, -50, 150, 150]]"));
  write(dir / "old/map.json", R"({"step": 62.5, "origin": [10, 20]})");
  EXPECT_EQ(position({}), Json::parse("[62.5, [10, 20], [-52.5, 20, 135, 145]]"));
  EXPECT_EQ(position({"--step", "10", "--origin", "0,0"}), Json::parse("[10, [0, 0], [-10, 0, 20, 20]]"));
}

TEST_F(TileTree, ADamagedTileIsNamed) {
  fs::resize_file(enfusion_tile(dir / "old", 0, 1, 1, "jpg"), 900);
  save(enfusion_tile(dir / "old", 0, 0, 1, "jpg"), texture(40, 48, 1));
  fails(1, {"build", "old/LODS", "site", "--layout", "enfusion"},
        {"0/1/1/tile.jpg", "0/0/1/tile.jpg", "40x48"});
  EXPECT_EQ(files_in(dir / "site/LODS/0").size(), 4);
}

TEST_F(TileTree, IsNeverOverwritten) {
  const Snapshot before = snapshot(dir / "old");
  fails(1, {"build", "old/LODS", "old"}, {"is the source"});
  FlatCapture{}.save_to(dir / "shots");
  fails(1, {"build", "shots", "old", "--pitch", "32", "--layout", "enfusion"},
        {"tile.jpg", "not written by tilewright"});
  ok({"crop", "old", "work"});
  fails(1, {"compress", "work", "old"}, {"is the source"});
  fails(2, {"build", "old/LODS", "site", "--delete-screenshots"}, {"tile tree"});
  EXPECT_THAT(differences(before, snapshot(dir / "old")), IsEmpty());
}

class OnePicture : public ProgramTest {
 protected:
  static Arguments build(const std::string& file) {
    return {"build",    file,       "site",     "--extent", "500x300",      "--tile-size", "32",
            "--layout", "enfusion", "--format", "png",      "--background", "ff00ff"};
  }

  void expect_tiles_of(const cv::Mat3b& source) {
    cv::Mat3b padded;
    cv::copyMakeBorder(source, padded, 96 - 90, 0, 0, 160 - 150, cv::BORDER_CONSTANT, {255, 0, 255});
    EXPECT_EQ(files_in(dir / "site/LODS/0").size(), 15);
    for (int i = 0; i < 15; ++i) {
      EXPECT_EQ(difference(load(enfusion_tile(dir / "site", 0, i % 5, i / 5)),
                           padded(cv::Rect(i % 5 * 32, (2 - i / 5) * 32, 32, 32))),
                0)
          << i;
    }
  }

  cv::Mat3b picture = texture(150, 90, 1);
};

TEST_F(OnePicture, IsCutUnresampledFromItsSouthWestCorner) {
  save(dir / "map [1].png", picture);
  save(dir / "map.tga", picture);
  ASSERT_EQ(Process(dir.path, {"vips", "pngload", "map [1].png", "map.tif"}).wait().code, 0);
  for (const char* file : {"map [1].png", "map.tga", "map.tif"}) {
    ok(build(file) + Arguments{"--jobs", "4"});
    expect_tiles_of(picture);
  }
  const Json map = read_json(dir / "site/map.json");
  EXPECT_DOUBLE_EQ(map["step"], 32 * 500.0 / 150);
  EXPECT_EQ(map["origin"], Json({0, 0}));
  EXPECT_EQ(map["bounds"], Json({0, 0, 500, 300}));
}

TEST_F(OnePicture, AnEditRewritesOnlyItsTilesAndAnotherTileSizeLeavesNothingBehind) {
  save(dir / "map.png", picture);
  EXPECT_EQ(ok({"build", "map.png", "site", "--extent", "500x300"})["tile_size"], 512);
  ok({"build", "map.png", "site", "--extent", "500x300", "--tile-size", "16"});
  ok(build("map.png"));
  picture(cv::Rect(0, 70, 20, 20)) = cv::Vec3b(0, 0, 0);
  save(dir / "map.png", picture);
  EXPECT_EQ(ok(build("map.png"))["written"], 6);
  expect_tiles_of(picture);
}

TEST_F(OnePicture, NeedsAnExtentOfItsOwnShapeAndAllItsBytes) {
  save(dir / "map.png", picture);
  fails(2, {"build", "map.png", "site"}, {"--map or --extent"});
  fails(1, {"build", "map.png", "site", "--map", "arland"}, {"map.png", "aspect ratio"});
  fs::resize_file(dir / "map.png", fs::file_size(dir / "map.png") / 2);
  fails(1, build("map.png"), {"map.png", "cut off"});
  EXPECT_FALSE(fs::exists(dir / "site/map.json"));
}

}  // namespace
}  // namespace test
