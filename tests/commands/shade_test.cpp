#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "tests/support/island.hpp"

namespace test {
namespace {

class Shade : public IslandTest {
 protected:
  /// A map 128 m square of one colour, in 32 px tiles.
  Json build_even(const Arguments& options) {
    save(dir / "map.png", cv::Mat3b(128, 128, cv::Vec3b(60, 128, 200)));
    return ok(
        Arguments{"build", "map.png", "site", "--extent", "128", "--tile-size", "32", "--format", "png"} +
        options);
  }

  cv::Mat3b level(int lod) {
    ok({"export", "mosaic", "site", "--lod", std::to_string(lod), "-o", "level.png"});
    return load(dir / "level.png");
  }

  /// The overlay mode of the W3C's compositing standard.
  static double overlay(double base, double shade) {
    return base <= 127.5 ? 2 * base * shade / 255 : 255 - 2 * (255 - base) * (255 - shade) / 255;
  }
};

TEST_F(Shade, IsAnOverlayThatRunsSmoothlyAcrossTilesAndLevels) {
  // Darkest in the north-west, and coarser than the tiles.
  cv::Mat3b ramp(43, 43);
  for (int i = 0; i < 43 * 43; ++i)
    ramp(i) = cv::Vec3b::all(static_cast<std::uint8_t>(4 * (i % 43) + 2 * (i / 43)));
  save(dir / "shade.png", ramp);
  build_even({"--shade", "shade.png", "--shade-strength", "1"});
  for (const int lod : {0, 1, 2}) {
    const cv::Mat3b found = level(lod);
    const int rim = found.rows / 16;  // There the ramp stops.
    for (int y = rim; y < found.rows - rim; ++y) {
      for (int x = rim; x < found.cols - rim; ++x) {
        const double shade =
            4 * ((x + 0.5) * 43 / found.cols - 0.5) + 2 * ((y + 0.5) * 43 / found.rows - 0.5);
        ASSERT_NEAR(found(y, x)[0], overlay(60, shade), 1.5) << lod << ' ' << x << ' ' << y;
        ASSERT_NEAR(found(y, x)[2], overlay(200, shade), 1.5) << lod << ' ' << x << ' ' << y;
      }
    }
  }
}

TEST_F(Shade, HasAStrengthAndLevelsAndRemakesOnlyWhatChanged) {
  cv::Mat3b pale(128, 128, cv::Vec3b::all(190));
  pale(cv::Rect(0, 0, 20, 20)) = cv::Vec3b::all(120);
  save(dir / "shade.png", pale);
  build_even({"--shade", "shade.png"});
  EXPECT_NEAR(level(0)(100, 100)[1], 128, 4) << "a pale map is neutral on average";
  EXPECT_NEAR(level(0)(5, 5)[1], 64, 1) << "half way to black";
  build_even({"--shade", "shade.png", "--shade-levels", "0,255", "--shade-strength", "0.5"});
  EXPECT_NEAR(level(0)(100, 100)[0], (60 + overlay(60, 190)) / 2, 1);

  pale(cv::Rect(110, 110, 8, 8)) = cv::Vec3b::all(255);
  save(dir / "shade.png", pale);
  EXPECT_EQ(
      build_even({"--shade", "shade.png", "--shade-levels", "0,255", "--shade-strength", "0.5"})["written"],
      3);
  build_even({});
  EXPECT_EQ(difference(level(0), load(dir / "map.png")), 0) << "the masters were never shaded";

  save(dir / "wide.png", pale.rowRange(0, 64));
  fails(1, {"compress", "site.work", "site", "--shade", "wide.png"}, {"wide.png", "aspect ratio"});
  fails(2, {"compress", "site.work", "site", "--shade", "auto"}, {"--heights", "--relief"});
  fails(2, {"compress", "site.work", "site", "--shade-levels", "200,100"}, {"BLACK,WHITE"});
}

TEST_F(Shade, FromHeightsLightsTheSlopesThatFaceNorthWest) {
  // A ridge from north to south, with slopes of 1 in 2.
  std::string grid = "ncols 32\nnrows 32\nxllcorner 0\nyllcorner 0\ncellsize 4\n";
  for (int i = 0; i < 32 * 32; ++i) grid += fmt::format("{} ", 40 - 2 * std::abs(i % 32 - 16));
  write(dir / "ridge.asc", grid);
  build_even({"--shade", "auto", "--heights", "ridge.asc", "--shade-strength", "1"});
  // The cosine between the slope's normal and a sun at (-1/2, 1/2, 0.707), over that of level ground.
  const auto lit = [](double rise) {
    return (0.5 * rise + std::sqrt(0.5)) / std::hypot(1, rise) / std::sqrt(0.5);
  };
  EXPECT_NEAR(level(0)(64, 30)[0], overlay(60, 127.5 * lit(0.5)), 1);
  EXPECT_NEAR(level(0)(64, 100)[0], overlay(60, 127.5 * lit(-0.5)), 1);
}

TEST_F(Shade, FromRecoveredHeightsIsLikeThatOfTheTrueOnes) {
  simulate({"--grid", "5x4", "--size", "960x540", "--relief", "60", "--no-trees", "--house-height", "0"});
  const auto shading = [&](const Arguments& options) {
    build("site", Arguments{"--relief", "auto"} + options);
    cv::Mat small;
    cv::resize(cv::Mat3f(map_of("site")), small, {40, 32}, 0, 0, cv::INTER_AREA);
    return small;
  };
  // The heights also guide the matching, so each shade is measured against its own unshaded map.
  const auto shade_alone = [&](const Arguments& options) {
    const cv::Mat plain = shading(options);
    return cv::Mat(shading(options + Arguments{"--shade", "auto"}) - plain);
  };
  const cv::Mat recovered = shade_alone({});
  const cv::Mat given = shade_alone({"--heights", "shots/heights.asc"});
  EXPECT_GT(recovered.dot(given) / cv::norm(recovered) / cv::norm(given), 0.9);
  EXPECT_NEAR(cv::norm(recovered) / cv::norm(given), 0.85, 0.25);
}

TEST_F(Shade, LeavesNoStepWhereTheSeaIsLeftOut) {
  cv::Mat3b map(128, 128, cv::Vec3b(30, 50, 80));
  texture(20, 20, 1).copyTo(map(cv::Rect(38, 38, 20, 20)));
  save(dir / "map.png", map);
  cv::Mat3b shade(128, 128, cv::Vec3b::all(170));
  shade(cv::Rect(20, 20, 56, 56)) = cv::Vec3b::all(250);
  save(dir / "shade.png", shade);
  const Json result = ok({"build", "map.png", "site", "--extent", "128", "--tile-size", "32", "--format",
                          "png", "--skip-sea", "--shade", "shade.png", "--shade-levels", "0,255"});
  EXPECT_GE(result["skipped_sea"], 15);
  ok({"export", "mosaic", "site", "--region", "0,0,128,128", "-o", "all.png"});
  const cv::Mat3b all = load(dir / "all.png");
  cv::Mat1b is_sea(all.size(), 255);
  is_sea(cv::Rect(38, 38, 20, 20)) = 0;
  EXPECT_EQ(cv::norm(all, map, cv::NORM_INF, is_sea), 0);
  EXPECT_GT(cv::mean(all, ~is_sea)[1], cv::mean(map, ~is_sea)[1] + 20);
}

}  // namespace
}  // namespace test
