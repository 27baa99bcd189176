#include <fmt/core.h>
#include <opencv2/imgproc.hpp>
#include <sstream>

#include "tests/support/island.hpp"

namespace test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Arguments hills{"--grid", "5x4", "--size", "1280x720", "--relief", "90"};
const Arguments automatic{"--relief", "auto"};

/// An Esri ASCII grid with its six lines of header.
struct Grid {
  explicit Grid(const std::string& text) {
    std::istringstream words(text);
    for (std::string name; header.size() < 6 && words >> name;) words >> header[name];
    heights.create(static_cast<int>(header["nrows"]), static_cast<int>(header["ncols"]));
    for (float& height : heights) words >> height;
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const auto& [name, value] : header) all += fmt::format("{} {}\n", name, value);
    for (const float height : heights) all += fmt::format("{} ", height);
    return all;
  }

  [[nodiscard]] cv::Point2f cell_of(double x, double z) const {
    const double cell = header.at("cellsize");
    return cv::Point2d((x - header.at("xllcorner")) / cell - 0.5,
                       heights.rows - (z - header.at("yllcorner")) / cell - 0.5);
  }

  std::map<std::string, double> header;
  cv::Mat1f heights;
};

class Relief : public IslandTest {
 protected:
  void expect_true(const std::string& site, double metres) {
    const Score found = score_of(site);
    EXPECT_LE(found.rms_m, metres) << site;
    EXPECT_LE(found.unmatched, 0.005) << site;
    EXPECT_NEAR(found.gain, 1, 0.01) << site;
  }

  /// The simulator's heights leave out its trees, so a map made with them is right only where no tree stands.
  static Arguments bare(const Arguments& more = {}) {
    return Arguments{"--no-trees", "--house-height", "0"} + hills + more;
  }
};

TEST_F(Relief, HillsAndTreesAreRecoveredAndTheSeamCheckAgrees) {
  simulate(hills + Arguments{"--waves", "4"});
  const Outcome plain = run({"build", "shots", "hinted"});
  EXPECT_THAT(plain.err, HasSubstr("--relief auto"));
  EXPECT_THAT(plain.err, Not(HasSubstr("--balance")));
  build("plain");
  build("auto", automatic);
  EXPECT_GT(score_of("plain").rms_m, 0.5);
  EXPECT_LT(score_of("auto").rms_m, score_of("plain").rms_m / 4);

  const Outcome before = run({"check", "seams", "shots", "--json", "-o", "heat.png"});
  const Json after = ok(Arguments{"check", "seams", "shots", "--max-jump", "1"} + automatic);
  EXPECT_EQ(before.code, 3);
  EXPECT_EQ(after["seams"], 4 * 4 + 5 * 3);
  EXPECT_LT(after["rms_m"].get<double>(), before.json()["rms_m"].get<double>() / 3);

  const Json worst = before.json()["worst"][0];
  const int x = worst["x"];
  const int z = worst["z"];
  EXPECT_EQ(worst["grid"], fmt::format("{:03} {:03}", x / 100, z / 100));
  const cv::Mat3b heat = load(dir / "heat.png")(cv::Rect(0, 0, 5 * 64, 4 * 64));
  const cv::Vec3b colour = heat((400 - z) * heat.rows / 400, x * heat.cols / 500);
  EXPECT_TRUE(colour[0] > 200 && colour[2] < 80) << colour;
}

TEST_F(Relief, BareHillsComeOutTrueByMatchingAndByHeights) {
  simulate(bare());
  build("auto", automatic);
  expect_true("auto", 0.04);

  // A pitch that is 1% out is put right against the heights.
  build("given",
        {"--relief", "shots/heights.asc", "--pitch", std::to_string(truth["pitch"].get<double>() * 1.01)});
  expect_true("given", 0.04);
  const Json cameras = read_json(dir / "given.work/calibration.json")["cameras"];
  EXPECT_EQ(cameras["above"], "terrain");
  EXPECT_NEAR(cameras["height"].get<double>(), 950, 0.5);

  ok({"export", "heights", "auto.work", "-o", "surface.asc"});
  const Grid terrain(read(dir / "shots/heights.asc"));
  const Grid surface(read(dir / "surface.asc"));
  std::vector<double> errors;
  for (int x = 2; x < 500; x += 4) {
    for (int z = 2; z < 400; z += 4) {
      cv::Mat1f expected;
      cv::getRectSubPix(terrain.heights, {1, 1}, terrain.cell_of(x, z), expected);
      if (expected(0) > 2) errors.push_back(surface.heights(surface.cell_of(x, z)) - expected(0));
    }
  }
  cv::Scalar offset;
  cv::Scalar spread;
  cv::meanStdDev(errors, offset, spread);
  EXPECT_LT(spread[0], 0.7);
  EXPECT_LT(std::abs(offset[0]), 5) << "the shore is the lowest ground";
  EXPECT_EQ(surface.heights(0, 0), -9999) << "open sea";
}

TEST_F(Relief, CamerasAtOneHeightWorkBothWays) {
  simulate(bare({"--fixed-height", "--altitude", "600", "--fov", "25"}));
  build("auto", automatic);
  expect_true("auto", 0.06);
  build("given", {"--relief", "shots/heights.asc", "--fov", "25"});
  expect_true("given", 0.06);
  const Json cameras = read_json(dir / "given.work/calibration.json")["cameras"];
  EXPECT_EQ(cameras["above"], "zero");
  EXPECT_NEAR(cameras["height"].get<double>(), 600, 0.5);
}

TEST_F(Relief, LevelGroundAndMovingWaterStayAsThePlainCropHasThem) {
  simulate({"--grid", "7x6", "--size", "960x540", "--relief", "0", "--waves", "8"});
  const Arguments pitch{"--pitch", std::to_string(truth["pitch"].get<double>())};
  build("plain", pitch);
  build("auto", pitch + automatic);
  EXPECT_LE(score_of("auto").rms_m, score_of("plain").rms_m + 0.02);
  for (const cv::Rect& corner : {tile(0, 0), tile(6, 0), tile(0, 5), tile(6, 5)}) {
    EXPECT_LE(cv::norm(map_of("auto")(corner), map_of("plain")(corner), cv::NORM_L1) / corner.area(), 0.3);
  }
  EXPECT_THAT(run({"build", "shots", "hinted"}).err, Not(HasSubstr("--relief")));
}

TEST_F(Relief, RoofsKeepTheirShapeAmongSwayingTrees) {
  simulate(
      {"--grid", "4x4", "--size", "1920x1080", "--relief", "40", "--house-height", "14", "--sway", "0.3"});
  build("plain");
  build("auto", automatic);

  // For each roof, how far it has to be moved to fit best, and the grey levels that then still differ.
  const auto measure = [&](const cv::Mat& map) {
    std::vector<double> shifts;
    std::vector<double> misfits;
    for (const Json& house : truth["houses"]) {
      std::vector<cv::Point> corners;
      for (const Json& corner : house)
        corners.emplace_back(cv::Point2d(corner[0], 400 - corner[1].get<double>()) * (tile_size / 100.0));
      cv::Mat1b roof(map.size(), 0);
      cv::fillConvexPoly(roof, corners, 255);
      const cv::Rect box = cv::boundingRect(corners);
      cv::erode(roof(box).clone(), roof, cv::Mat(), {-1, -1}, 2, cv::BORDER_CONSTANT, 0);
      std::pair<double, double> best{1e9, 0};
      for (int x = -14; x <= 14; ++x) {
        for (int y = -14; y <= 14; ++y) {
          cv::Mat moved;
          cv::getRectSubPix(map, box.size(), cv::Point2d(box.tl() + box.br() + cv::Point(x - 1, y - 1)) / 2,
                            moved);
          best = std::min(best, {cv::norm(moved, true_map(box), cv::NORM_L2, roof) /
                                     std::sqrt(3 * cv::countNonZero(roof)),
                                 std::hypot(x, y) / 2});
        }
      }
      misfits.push_back(best.first);
      shifts.push_back(best.second);
    }
    return std::pair(cv::mean(shifts)[0], cv::mean(misfits)[0]);
  };
  ASSERT_GE(truth["houses"].size(), 8);
  const auto [plain_shift, plain_misfit] = measure(map_of("plain"));
  const auto [shift, misfit] = measure(map_of("auto"));
  EXPECT_LT(shift, plain_shift / 2);
  EXPECT_LE(misfit, plain_misfit) << "a plain crop cuts the roofs on seams, but bends none";
  EXPECT_LT(score_of("auto").rms_m, score_of("plain").rms_m / 2);
}

TEST_F(Relief, HeightsThatDoNotFitAreReported) {
  simulate(bare());
  const Grid right(read(dir / "shots/heights.asc"));
  const auto with = [&](const std::function<void(Grid&)>& change) {
    Grid wrong = right;
    wrong.heights = right.heights.clone();
    change(wrong);
    write(dir / "wrong.asc", wrong.text());
    return Arguments{"build", "shots", "site", "--relief", "wrong.asc"};
  };

  fails(1, with([](Grid& grid) { grid.header["xllcorner"] += 200'000; }),
        {"wrong.asc", "does not cover 20 of 20"});
  fails(1, with([](Grid& grid) { grid.heights /= 0.3048; }), {"wrong.asc", "0.3", "--height-scale"});
  fails(1, with([](Grid& grid) { grid.heights /= 100; }), {"wrong.asc", "--height-scale"});
  fails(1, with([](Grid& grid) { cv::flip(grid.heights, grid.heights, 1); }), {"wrong.asc", "disagrees"});
  fails(1, with([](Grid&) {}) + Arguments{"--fov", "25"}, {"--fov"});
  const Arguments flipped = with([](Grid& grid) { cv::flip(grid.heights, grid.heights, 0); });
  fails(1, flipped, {"wrong.asc", "--flip-heights"});
  EXPECT_FALSE(fs::exists(dir / "site.work"));

  ok(flipped + Arguments{"--flip-heights"});
  warns(with([](Grid& grid) { grid.heights.colRange(0, static_cast<int>(grid.cell_of(100, 0).x)) = -9999; }),
        {"does not cover 4 of 20"});
}

TEST_F(Relief, HolesAreFilledFromTheirNeighboursUntilTheyAreShot) {
  simulate(bare({"--exposure", "0.1"}));
  fs::rename(shot(2, 2), dir / "missing.png");
  fs::remove(shot(0, 0));
  fs::resize_file(shot(3, 1), 5000);
  for (const std::string relief : {"auto", "shots/heights.asc"}) {
    const Outcome outcome = run({"build", "shots", "site", "--format", "png", "--layout", "enfusion",
                                 "--json", "--balance", "--relief", relief});
    EXPECT_EQ(outcome.code, 1);
    EXPECT_EQ(outcome.json()["filled"], Json::parse("[[50, 50], [250, 250], [350, 150]]"));
    EXPECT_EQ(outcome.json()["damaged"].size(), 1);
    EXPECT_EQ(outcome.json()["holes"], 0);
    const cv::Mat map = map_of("site");
    for (const cv::Rect& hole : {tile(2, 2), tile(3, 1)})
      EXPECT_LE(score(map(hole), true_map(hole), tile_size).rms_m, 0.15) << relief;
    EXPECT_LE(score_of("site").brightness_pct, 0.5);
  }

  fs::remove(shot(3, 1));
  build("site", automatic);
  EXPECT_EQ(build("site", automatic)["lod0_made"], 0);
  fs::rename(dir / "missing.png", shot(2, 2));
  EXPECT_EQ(build("site", automatic)["filled"].size(), 2);
  EXPECT_EQ(build("site")["holes"], 2);
  EXPECT_FALSE(fs::exists(dir / "site.work/masters/0/0/0.png"));
}

TEST_F(Relief, OneColumnIsMatchedNorthToSouth) {
  simulate(bare());
  for (const char* column : {"50", "150", "350", "450"}) fs::remove_all(dir / "shots" / column);
  build("site", automatic + Arguments{"--pitch", "288"});
  const cv::Rect middle = tile(2, 1) | tile(2, 2);
  cv::Mat map;
  cv::vconcat(load(enfusion_tile(dir / "site", 0, 2, 2)), load(enfusion_tile(dir / "site", 0, 2, 1)), map);
  EXPECT_LE(score(map, true_map(middle), tile_size).rms_m, 0.06);
}

TEST_F(Relief, NeedsScreenshots) {
  save(dir / "map.png", texture(64, 64, 1));
  fails(2, {"build", "map.png", "site", "--extent", "64", "--relief", "auto"}, {"--relief"});
  fails(2, {"build", "map.png", "site", "--extent", "64", "--balance"}, {"--balance"});
  ok({"build", "map.png", "site", "--extent", "64"});
  fails(1, {"export", "heights", "site.work", "-o", "out.asc"}, {"--relief auto"});
}

}  // namespace
}  // namespace test
