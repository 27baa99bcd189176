#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Cameras 200 m apart over flat ground. With --delete-screenshots, each keeps a master that is then split.
class TileStep : public ProgramTest {
 protected:
  static Arguments lossless(const std::string& pitch = "48") { return {"--pitch", pitch, "--format", "png"}; }

  Json split(const Arguments& options, const std::string& tile_step = "100") {
    return ok(Arguments{"build", "shots", "site", "--tile-step", tile_step, "--delete-screenshots"} +
              lossless() + options);
  }
  void clear() const {
    for (const char* folder : {"shots", "site", "site.work", "other"}) fs::remove_all(dir / folder);
  }

  FlatCapture capture{
      .columns = 3, .rows = 2, .first_x = 100, .first_z = 100, .step = 200, .pitch = 48, .size = {108, 60}};
};

TEST_F(TileStep, CutsEachScreenshotsCentreIntoTilesWithItsOwnPixels) {
  capture.save_to(dir / "shots");
  const Json report = split({"--layout", "enfusion"});
  EXPECT_EQ(report["deleted"], 6);
  EXPECT_EQ(report["step"], 100);
  EXPECT_EQ(report["tile_size"], 24);
  EXPECT_EQ(read_json(dir / "site/map.json")["step"], 100);
  EXPECT_EQ(files_in(dir / "site/LODS/0").size(), 24);
  for (int x = 0; x < 6; ++x) {
    for (int z = 0; z < 4; ++z) {
      const cv::Rect quarter(x % 2 * 24, (1 - z % 2) * 24, 24, 24);
      EXPECT_EQ(difference(load(enfusion_tile(dir / "site", 0, x, z)), capture.cell(x / 2, z / 2)(quarter)),
                0);
    }
  }
  ok({"check", "site", "site"});
}

TEST_F(TileStep, GivesTheTilesOfACutAcrossTheScreenshotsAtEveryLevel) {
  // The cap of the xyz layout lies differently among the masters for each of these.
  for (const auto& [first_x, first_z, rows, tile_step] :
       {std::tuple(100, 100, 2, "100"), {-300, 500, 2, "100"}, {700, -100, 1, "50"}, {1100, 300, 3, "100"}}) {
    clear();
    const FlatCapture moved{3, rows, first_x, first_z, 200, 48, {108, 60}};
    moved.save_to(dir / "shots");
    ok(Arguments{"build", "shots", "other", "--one-shot", "--tile-step", tile_step} + lossless());
    split({}, tile_step);
    EXPECT_THAT(differences(dir / "site/tiles", dir / "other/tiles"), IsEmpty()) << first_x;
  }
}

TEST_F(TileStep, DropsTilesOffTheMapAndWorksOnFromTheMastersAlone) {
  capture.save_to(dir / "shots");
  const Arguments options{"--extent", "500x300", "--layout", "enfusion"};
  split(options);
  EXPECT_EQ(files_in(dir / "site/LODS/0").size(), 15);

  const Arguments again = Arguments{"build", "shots", "site"} + lossless() + options;
  EXPECT_EQ(ok(again + Arguments{"--tile-step", "100"})["written"], 0);
  EXPECT_EQ(ok(again + Arguments{"--tile-step", "100", "--dry-run"})["written"], 0);
  ok({"compress", "site.work", "other", "--format", "png", "--layout", "enfusion"});
  EXPECT_THAT(differences(dir / "site/LODS", dir / "other/LODS"), IsEmpty());
  EXPECT_EQ(ok(again + Arguments{"--tile-step", "50"})["lod0_made"], 0);
  EXPECT_EQ(files_in(dir / "site/LODS/0").size(), 60);
  fails(1, again + Arguments{"--tile-step", "50", "--tile-size", "30"},
        {"only copy", "--tile-step 50", "12 px"});
}

TEST_F(TileStep, SkipsTheSeaInAMasterThatAlsoShowsLand) {
  cv::Mat3b& ground = capture.whole_ground();
  const cv::Mat3b land = ground.clone();
  ground = cv::Vec3b(20, 30, 50);
  const cv::Rect island(30 + 48 + 28, 6 + 4, 16, 16);  // In the north-east quarter of the cell (1, 1).
  land(island).copyTo(ground(island));
  capture.save_to(dir / "shots");
  ok(Arguments{"build", "shots", "site", "--tile-step", "100", "--relief", "auto", "--skip-sea", "--layout",
               "enfusion"} +
     lossless());
  EXPECT_THAT(files_in(dir / "site/LODS/0"), ElementsAre("3/3/tile.png"));
}

TEST_F(TileStep, MustDivideTheStepWhereMastersAreSplit) {
  capture.save_to(dir / "shots");
  const Arguments build = Arguments{"build", "shots", "site", "--relief", "auto"} + lossless();
  for (const char* tile_step : {"75", "400"})
    fails(2, build + Arguments{"--tile-step", tile_step}, {"--tile-step", "200, 100, 66.6667, 50"});
  fails(2, build + Arguments{"--tile-step", "10"}, {"20x20 tiles of 3 px"});
  EXPECT_FALSE(fs::exists(dir / "site"));
  EXPECT_EQ(ok(build + Arguments{"--tile-step", "66.6667"})["tile_size"], 16);
}

using SparseIsland = ProgramTest;

TEST_F(SparseIsland, IsBuiltFromItsPlanAlikeInOnePassInStagesAndInShards) {
  ok({"capture", "simulate", "shots", "--grid", "4x3", "--step", "200", "--size", "640x360"});
  ok({"capture", "plan", "--extent", "800x600", "--sparse", "--screen", "640x360", "--prefix", "island", "-o",
      "plan.txt"});
  const std::string plan = read(dir / "plan.txt");
  write(dir / "plan.txt",
        plan.substr(0, plan.find("area")) + "tile-step 100\n" + plan.substr(plan.find("area")));
  ok({"calibrate", "shots", "--relief", "auto", "-o", "calibration.json"});
  const Arguments cutting{"--plan", "plan.txt", "--relief", "auto", "--calibration", "calibration.json"};
  const Arguments looks{"--shade", "auto", "--auto-tone"};

  // The pitch is 287.8 px.
  EXPECT_EQ(ok(Arguments{"build", "shots", "site"} + cutting + looks)["tile_size"], 144);
  EXPECT_EQ(read_json(dir / "site/map.json")["step"], 100);
  ok({"export", "heights", "site.work", "-o", "heights.asc"});

  ok(Arguments{"crop", "shots", "work", "--jobs", "1"} + cutting);
  ok({"lod", "work"});
  EXPECT_EQ(ok(Arguments{"compress", "work", "staged"} + looks)["parents_made"], 0);
  EXPECT_THAT(differences(dir / "site/tiles", dir / "staged/tiles"), IsEmpty());

  const Arguments sharded = Arguments{"build", "shots", "sharded"} + cutting + looks;
  for (const char* shard : {"1/2", "2/2"}) ok(sharded + Arguments{"--shard", shard});
  EXPECT_EQ(ok(sharded)["lod0_made"], 0);
  EXPECT_THAT(differences(dir / "site", dir / "sharded"), IsEmpty());
}

}  // namespace
}  // namespace test
