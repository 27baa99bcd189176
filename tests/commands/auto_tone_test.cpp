#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::IsEmpty;

class AutoTone : public ProgramTest {
 protected:
  static constexpr int side = 64;

  /// Green land. Each tile has a black shadow and a white roof, unless it is to be a bare meadow.
  void paint_land(bool has_buildings) {
    cv::Mat3b& ground = capture.whole_ground();
    cv::Mat grey;
    cv::cvtColor(texture(ground.cols, ground.rows, 3), grey, cv::COLOR_RGB2GRAY);
    cv::normalize(grey, grey, 0, 110, cv::NORM_MINMAX);
    cv::merge(std::vector<cv::Mat>{grey + 40, grey + 80, grey / 2 + 20}, ground);
    for (int i = 0; has_buildings && i < capture.columns * capture.rows; ++i) {
      cv::Mat3b cell = ground(cv::Rect(i % capture.columns * side, i / capture.columns * side, side, side));
      cell(cv::Rect(5, 5, 6, 6)) = cv::Vec3b::all(6);
      cell(cv::Rect(21, 21, 6, 6)) = cv::Vec3b::all(216);
    }
  }

  /// A blue haze that takes half of the contrast.
  void wash_out() {
    capture.whole_ground().convertTo(capture.whole_ground(), -1, 0.5);
    capture.whole_ground() += cv::Scalar(70, 78, 86);
  }

  Json build(const std::string& site, const Arguments& options = {"--auto-tone"}) {
    if (!fs::exists(dir / "shots")) capture.save_to(dir / "shots");
    return ok(Arguments{"build", "shots", site, "--pitch", "64", "--format", "png", "--layout", "enfusion"} +
              options);
  }
  [[nodiscard]] cv::Mat tile(int x, int z) const { return load(enfusion_tile(dir / "site", 0, x, z)); }

  FlatCapture capture{.columns = 4, .rows = 4, .pitch = side, .size = {side, side}};
};

TEST_F(AutoTone, UndoesAHazeWhateverTheSeaLooksLike) {
  for (const cv::Vec3b& sea : {cv::Vec3b(10, 30, 70), cv::Vec3b(40, 200, 210)}) {
    fs::remove_all(dir / "shots");
    paint_land(true);
    capture.whole_ground().colRange(side + side / 2, 4 * side) = sea;
    const cv::Mat clear = capture.cell(0, 1).clone();
    wash_out();
    ASSERT_GT(difference(capture.cell(0, 1), clear), 70);
    build("site");
    // The range is rounded to 8 levels and the cast to 2, and both are then doubled.
    EXPECT_LE(difference(tile(0, 1), clear), 16);
    for (const cv::Point neutral : {cv::Point(7, 7), cv::Point(23, 23)}) {
      const auto pixel = tile(0, 1).at<cv::Vec3b>(neutral);
      EXPECT_NEAR(pixel[0], pixel[2], 4);
    }
  }
}

TEST_F(AutoTone, LeavesAWellExposedMapAlone) {
  paint_land(true);
  build("site");
  EXPECT_LE(difference(tile(2, 2), capture.cell(2, 2)), 2);
}

TEST_F(AutoTone, KeepsAMeadowGreen) {
  paint_land(false);
  wash_out();
  build("site");
  const cv::Scalar before = cv::mean(capture.cell(2, 2));
  const cv::Scalar after = cv::mean(tile(2, 2));
  EXPECT_GT(after[1] - after[0], 1.5 * (before[1] - before[0]));
  EXPECT_GT(after[1] - after[2], 1.5 * (before[1] - before[2]));
}

TEST_F(AutoTone, ReportsThePointsThatGiveTheSameTilesWithOtherOptionsToo) {
  paint_land(true);
  wash_out();
  const Json alone = build("site");
  const Json report = build("site", {"--auto-tone", "--white-point", "204", "--gamma", "1.2"});
  EXPECT_NEAR(report["white_point"][1].get<double>(),
              0.2 * alone["black_point"][1].get<double>() + 0.8 * alone["white_point"][1].get<double>(),
              1e-9);
  const auto listed = [](const Json& levels) {
    return fmt::format("{},{},{}", levels[0].dump(), levels[1].dump(), levels[2].dump());
  };
  build("pinned", {"--black-point", listed(report["black_point"]), "--white-point",
                   listed(report["white_point"]), "--gamma", "1.2"});
  EXPECT_THAT(differences(dir / "site", dir / "pinned"), IsEmpty());
  fails(2, {"compress", "site.work", "site", "--black-point", "1,2"}, {"--black-point", "three"});
  fails(2, {"compress", "site.work", "site", "--black-point", "0,90,0", "--white-point", "80"}, {"below"});
}

TEST_F(AutoTone, AgreesInShardsAndSparesTheSiteAfterAReshoot) {
  paint_land(true);
  capture.whole_ground().rowRange(0, 2 * side) *= 0.6;  // One shard alone would find other levels.
  wash_out();
  const Json whole = build("site", {"--auto-tone", "--levels", "2"});
  for (const char* shard : {"1/2", "2/2"})
    EXPECT_EQ(build("sharded", {"--auto-tone", "--levels", "2", "--shard", shard})["white_point"],
              whole["white_point"]);
  EXPECT_EQ(build("sharded", {"--auto-tone", "--levels", "2"})["written"], 0);
  EXPECT_THAT(differences(dir / "site", dir / "sharded"), IsEmpty());

  save(dir / "shots" / (capture.stem(1, 1) + ".png"), capture.screenshot(1, 1) * 1.1);
  EXPECT_EQ(build("site", {"--auto-tone", "--levels", "2"})["written"], 2);

  capture.whole_ground() *= 0.8;
  capture.save_to(dir / "shots");
  EXPECT_EQ(build("site")["white_point"], build("afresh")["white_point"]) << "a new capture gets new levels";
}

TEST_F(AutoTone, WarnsOfAMapWithoutLand) {
  capture.whole_ground() = cv::Vec3b(60, 70, 90);
  capture.save_to(dir / "shots");
  warns({"build", "shots", "site", "--pitch", "64", "--auto-tone", "--keep-suspect"}, {"no land"});
}

}  // namespace
}  // namespace test
