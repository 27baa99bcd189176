#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// One continuous picture, cut into tiles that do not overlap.
class TreeBalance : public ProgramTest {
 protected:
  static constexpr int side = 128;
  static constexpr int columns = 6;
  static constexpr int rows = 5;

  TreeBalance() {
    cv::GaussianBlur(texture(columns * side, rows * side, 5), ground, {}, 1.5);
    // Like a meadow, it varies by about 6%, and mostly in brightness.
    cv::transform(ground, ground, cv::Matx34f(0.25F, 0.05F, 0, 50, 0.25F, 0.1F, 0, 55, 0.18F, 0, 0.05F, 35));
  }

  static cv::Rect area_of(int x, int z) { return {x * side, (rows - 1 - z) * side, side, side}; }

  [[nodiscard]] fs::path tile_path(int x, int z, const std::string& type = "png") const {
    return enfusion_tile(dir / "tree", 0, x, z, type);
  }

  /// A gain of up to 10%, and up to 3% more in each channel.
  cv::Scalar random_gain() {
    const auto cast = [&] { return random.uniform(0.97, 1.03); };
    return cv::Scalar{cast(), cast(), cast()} * random.uniform(0.9, 1.1);
  }

  void save_tile(const fs::path& path, const cv::Rect& area, const cv::Scalar& gain) const {
    cv::Mat tile;
    cv::multiply(ground(area), gain, tile);
    save(path, tile);
  }

  void save_tree(bool is_uneven, const std::string& type = "png") {
    for (int i = 0; i < columns * rows; ++i) {
      save_tile(tile_path(i % columns, i / columns, type), area_of(i % columns, i / columns),
                is_uneven ? random_gain() : cv::Scalar::all(1));
    }
  }

  Json build(const std::string& site, const Arguments& options = {}, const std::string& source = "tree") {
    return ok(Arguments{"build", source, site, "--format", "png"} + options);
  }

  /// The most that a tile's channel departs from the ground, once the map's own gain is taken out.
  double unevenness(const std::string& site) {
    ok({"export", "mosaic", site, "--lod", "0", "-o", site + ".png"});
    cv::Mat made;
    cv::resize(load(dir / (site + ".png")), made, ground.size(), 0, 0, cv::INTER_AREA);
    double worst = 0;
    for (int i = 0; i < columns * rows * 3; ++i) {
      const cv::Rect area = area_of(i / 3 % columns, i / 3 / columns) & cv::Rect({}, ground.size());
      const auto share = [&](const cv::Mat& map) {
        return cv::mean(map(area))[i % 3] / cv::mean(map)[i % 3];
      };
      worst = std::max(worst, std::abs(share(made) / share(ground) - 1));
    }
    return worst;
  }

  cv::Mat3b ground;
  cv::RNG random{7};
};

TEST_F(TreeBalance, TilesWithRandomGainsComeBackAtAnySize) {
  save_tree(/*is_uneven=*/true);
  build("plain");
  EXPECT_GT(unevenness("plain"), 0.08);
  for (const Arguments& options :
       {Arguments{}, {"--tile-size", "64"}, {"--tile-size", "160"}, {"--tile-step", "50"}}) {
    fs::remove_all(dir / "even");
    build("even", options + Arguments{"--balance", "--one-shot"});
    EXPECT_LT(unevenness("even"), 0.015) << testing::PrintToString(options);
  }
}

TEST_F(TreeBalance, SoDoNamedPicturesThatAbutAndEndWithTheMap) {
  for (const int cut_off : {0, 48}) {
    ground = ground.colRange(0, columns * side - cut_off).clone();
    const std::string name = fmt::format("cut{}", cut_off);
    for (int i = 0; i < columns * rows; ++i) {
      save_tile(dir / name / fmt::format("{}-{}.png", i % columns, i / columns),
                area_of(i % columns, i / columns) & cv::Rect({}, ground.size()), random_gain());
    }
    const Arguments source{"--names", "{col}-{row}", "--first-row", "south", "--pitch", "128", "--balance"};
    build(name + "-site", source, name);
    EXPECT_EQ(ok(Arguments{"check", "seams", name} + source)["seams"], 49);
    if (cut_off == 0) {
      EXPECT_LT(unevenness(name + "-site"), 0.015);
    }
  }
}

TEST_F(TreeBalance, CheckSeamsMeasuresTheSteps) {
  save_tree(/*is_uneven=*/false);
  EXPECT_LT(ok({"check", "seams", "tree"})["brightness_pct"], 0.2);

  save_tile(tile_path(2, 2), area_of(2, 2), cv::Scalar::all(1.08));
  const Outcome uneven = run({"check", "seams", "tree", "--json", "-o", "seams.png"});
  EXPECT_EQ(uneven.code, 3);
  EXPECT_EQ(uneven.json()["seams"], 5 * 5 + 6 * 4);
  EXPECT_EQ(uneven.json()["matched"], 0);
  EXPECT_EQ(uneven.json()["over_limit"], 4);
  EXPECT_NEAR(uneven.json()["worst"][0]["brightness_pct"].get<double>(), 8, 1.5);
  EXPECT_THAT(run({"check", "seams", "tree"}).out, HasSubstr("--balance"));
  EXPECT_LT(ok({"check", "seams", "tree", "--balance"})["brightness_pct"], 0.2);
}

TEST_F(TreeBalance, AnEvenTreeStaysAsItIs) {
  save_tree(/*is_uneven=*/false, "jpg");
  build("plain");
  build("even", {"--balance"});
  for (const std::string& tile : files_in(dir / "plain/tiles"))
    EXPECT_LE(difference(load(dir / "plain/tiles" / tile), load(dir / "even/tiles" / tile)), 1) << tile;
}

TEST_F(TreeBalance, AJpegThatNeedsNoCorrectionPassesThrough) {
  ground = cv::Vec3b(90, 120, 70);
  save_tree(/*is_uneven=*/false, "jpg");
  save_tile(tile_path(2, 2, "jpg"), area_of(2, 2), cv::Scalar::all(1.1));
  ok({"build", "tree", "site", "--balance", "--layout", "enfusion"});
  EXPECT_THAT(differences(dir / "tree/LODS/0", dir / "site/LODS/0"),
              testing::ElementsAre(HasSubstr("2/2/tile.jpg")));
}

TEST_F(TreeBalance, ACoastAndTheEdgesOfFieldsOnSeamsStay) {
  // The coast and a darker field follow seams across the whole map, and a field of another hue does so too.
  ground.colRange(0, side) = cv::Vec3b(20, 35, 50);
  const auto sow = [&](int column, const cv::Scalar& tint) {
    const cv::Rect field(column * side, 0, side / 2, ground.rows);
    cv::Mat crop;
    cv::flip(ground(field), crop, 0);
    cv::multiply(crop, tint, ground(field));
  };
  sow(2, cv::Scalar::all(0.5));
  sow(4, {1.3, 1, 0.7});
  save_tree(/*is_uneven=*/false);
  build("site", {"--balance"});
  EXPECT_LT(unevenness("site"), 0.015);
}

TEST_F(TreeBalance, AFaintEdgeOnOneSeamIsOutvotedByTheWaysRoundIt) {
  // A field that is 15% darker lies against nearly all of one seam, and touches no other.
  const cv::Mat field = ground(cv::Rect(3 * side, 2 * side + 4, side / 2, side - 8));
  cv::multiply(field, cv::Scalar::all(0.85), field);
  save_tree(/*is_uneven=*/true);
  build("site", {"--balance"});
  EXPECT_LT(unevenness("site"), 0.015);
}

TEST_F(TreeBalance, ALargeStepIsTakenOutWhereTheDetailContinues) {
  save_tree(/*is_uneven=*/false);
  save_tile(tile_path(2, 2), area_of(2, 2), cv::Scalar::all(0.6));
  build("site", {"--balance"});
  EXPECT_LT(unevenness("site"), 0.015);
}

TEST_F(TreeBalance, JobsAndShardsGiveTheSameBytes) {
  save_tree(/*is_uneven=*/true);
  build("one", {"--balance", "--jobs", "1"});
  build("five", {"--balance", "--jobs", "5"});
  EXPECT_THAT(differences(dir / "one", dir / "five"), IsEmpty());

  fails(2, {"build", "tree", "parts", "--balance", "--shard", "1/2"}, {"--calibration"});
  fails(1, {"calibrate", "tree"}, {"--balance"});
  ok({"calibrate", "tree", "--balance", "-o", "gains.json"});
  const Arguments shared{"--balance", "--calibration", "gains.json"};
  for (const char* shard : {"1/2", "2/2"}) build("parts", shared + Arguments{"--shard", shard});
  EXPECT_EQ(build("parts", shared)["lod0_made"], 0);
  EXPECT_THAT(differences(dir / "one", dir / "parts"), IsEmpty());

  write(dir / "other.json", R"({"pitch": 542})");
  fails(1, {"build", "tree", "parts", "--balance", "--calibration", "other.json"},
        {"other.json", "another size"});
}

TEST_F(TreeBalance, OneChangedTileIsTheOnlyOneMadeAgain) {
  save_tree(/*is_uneven=*/true);
  build("site", {"--balance"});
  EXPECT_EQ(build("site", {"--balance"})["lod0_made"], 0);
  save_tile(tile_path(3, 2), area_of(3, 2), {1.2, 1.15, 1.1});
  EXPECT_EQ(build("site", {"--balance"})["lod0_made"], 1);
  EXPECT_LT(unevenness("site"), 0.015);

  build("site");
  EXPECT_GT(unevenness("site"), 0.08);
}

TEST_F(TreeBalance, ADamagedTileIsNamedAndTheRestAreBalanced) {
  save_tree(/*is_uneven=*/true);
  fs::resize_file(tile_path(1, 1), 900);
  fails(1, {"build", "tree", "site", "--balance"}, {"0/1/1/tile.png"});
  EXPECT_EQ(read_json(dir / "site.work/calibration.json")["balance"]["gains"].size(), columns * rows - 1);
  const Outcome checked = run({"check", "seams", "tree", "--balance", "--json"});
  EXPECT_EQ(checked.json()["damaged"].size(), 1);
  EXPECT_EQ(checked.json()["over_limit"], 0);
}

}  // namespace
}  // namespace test
