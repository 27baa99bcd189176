#include <fmt/core.h>

#include <opencv2/imgproc.hpp>
#include <random>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Pyramid : public ProgramTest {
 protected:
  static Arguments lossless(const FlatCapture& capture) {
    return {"--pitch", std::to_string(capture.pitch), "--layout", "enfusion", "--format", "png"};
  }

  [[nodiscard]] Json manifest() const { return read_json(dir / "site/map.json"); }

  /// The four children side by side, with absent ones transparent.
  [[nodiscard]] cv::Mat4b masters_under(int lod, int x, int z, int size) const {
    cv::Mat4b mosaic(2 * size, 2 * size, cv::Vec4b());
    for (const cv::Point child : {cv::Point(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      const fs::path path =
          dir / fmt::format("site.work/masters/{}/{}/{}.png", lod - 1, 2 * x + child.x, 2 * z + child.y);
      if (fs::exists(path))
        decode(read(path), 4).copyTo(mosaic(cv::Rect(child.x * size, (1 - child.y) * size, size, size)));
    }
    return mosaic;
  }

  static cv::Mat4b weighted_mean(const cv::Mat4b& mosaic) {
    cv::Mat4b mean(mosaic.size() / 2);
    mean.forEach([&](cv::Vec4b& pixel, const int* at) {
      cv::Vec4d sum;
      for (const cv::Vec4b& child : cv::Mat4b(mosaic(cv::Rect(2 * at[1], 2 * at[0], 2, 2))))
        sum += cv::Vec4d(child[0], child[1], child[2], 1) * child[3];
      for (int c = 0; c < 4; ++c)
        pixel[c] = static_cast<uchar>(sum[3] == 0 ? 0 : std::floor(sum[c] / (c < 3 ? sum[3] : 4) + 0.5));
    });
    return mean;
  }

  /// The pixel of an xyz site's zoom that lies at a world position, found from map.json alone.
  [[nodiscard]] cv::Vec3b xyz_pixel(int zoom, double x, double z) const {
    const Json map = manifest();
    const double span = std::ldexp(map["step"].get<double>(), map["levels"].get<int>() - 1 - zoom);
    const double across = (x - map["xyz_origin"][0].get<double>()) / span;
    const double down = (map["xyz_origin"][1].get<double>() - z) / span;
    const cv::Mat3b tile =
        load(dir / fmt::format("site/tiles/{}/{}/{}.png", zoom, std::floor(across), std::floor(down)));
    return tile(static_cast<int>(std::fmod(down, 1) * tile.rows),
                static_cast<int>(std::fmod(across, 1) * tile.cols));
  }
};

TEST_F(Pyramid, Lod0IsTheSourcesExactPixels) {
  const FlatCapture capture{
      .columns = 4, .rows = 3, .first_x = -200, .first_z = -100, .pitch = 33, .size = {96, 65}};
  capture.save_to(dir / "shots");
  const Snapshot before = snapshot(dir / "shots");
  ok({"build", "shots", "site", "--pitch", "32.6", "--layout", "enfusion", "--format", "png"});
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) {
      EXPECT_EQ(difference(load(enfusion_tile(dir / "site", 0, column - 2, row - 1)),
                           capture.screenshot(column, row)(cv::Rect(31, 16, 33, 33))),
                0);
    }
  }
  EXPECT_THAT(differences(before, snapshot(dir / "shots")), IsEmpty());
}

TEST_F(Pyramid, ManifestPlacesTheTiles) {
  const FlatCapture capture{.columns = 6, .rows = 6, .first_x = 4000, .first_z = 6200};
  capture.save_to(dir / "shots");
  ok(Arguments{"build", "shots", "site"} + lossless(capture));
  const Json expected =
      Json::parse(R"({"format_version": 1, "layout": "enfusion", "tile_size": 32, "levels": 6, "step": 100,
      "origin": [-50, -50], "bounds": [3950, 6150, 4550, 6750], "background": "#273132"})");
  for (const auto& [name, value] : expected.items()) EXPECT_EQ(manifest()[name], value) << name;
}

TEST_F(Pyramid, AnOddRemainderMovesTheOriginHalfAPixelWestOrNorth) {
  for (const auto& [size, x, z] : {std::tuple{cv::Size(61, 60), -52, -50}, {cv::Size(60, 61), -50, -48}}) {
    const FlatCapture capture{.pitch = 25, .size = size + cv::Size(1, 1)};
    capture.save_to(dir / "shots");
    ok(Arguments{"build", "shots", "site"} + lossless(capture));
    EXPECT_EQ(manifest()["origin"], Json({x, z}));
  }
  ok({"build", "shots", "site", "--pitch", "25", "--tile-size", "20"});
  EXPECT_EQ(manifest()["origin"], Json({-50, -50}));
  ok({"build", "shots", "site", "--pitch", "25", "--origin", "-7.5,12"});
  EXPECT_EQ(manifest()["origin"], Json({-7.5, 12}));
}

TEST_F(Pyramid, EachParentIsItsChildrensMean) {
  std::mt19937 random(1);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  for (int round = 0; round < 6; ++round) {
    const FlatCapture capture{between(2, 7), between(2, 5), 100 * between(-5, 2), 100 * between(-5, 2), 100,
                              9 + round,     {24, 20}};
    for (const char* folder : {"shots", "site", "site.work"}) fs::remove_all(dir / folder);
    capture.save_to(dir / "shots");
    fs::remove(dir / "shots" / (capture.stem(between(0, 1), 1) + ".png"));
    ok(Arguments{"build", "shots", "site", "--levels", "4", "--step", "100", "--background", "#ff00ff"} +
       lossless(capture));

    for (int lod = 1; lod < 4; ++lod) {
      for (int x = -5; x < 5; ++x) {
        for (int z = -5; z < 5; ++z) {
          const cv::Mat4b expected = weighted_mean(masters_under(lod, x, z, capture.pitch));
          const fs::path tile = enfusion_tile(dir / "site", lod, x, z);
          ASSERT_EQ(fs::exists(tile), cv::norm(expected) > 0) << tile;
          if (!fs::exists(tile)) continue;
          cv::Mat3b laid_over(expected.size());
          laid_over.forEach([&](cv::Vec3b& pixel, const int* at) {
            const cv::Vec4b& from = expected(at[0], at[1]);
            pixel = cv::Vec3d(from[0], from[1], from[2]) * (from[3] / 255.0) +
                    cv::Vec3d(255, 0, 255) * (1 - from[3] / 255.0);
          });
          ASSERT_EQ(difference(load(tile), laid_over), 0) << tile;
        }
      }
    }
  }
}

TEST_F(Pyramid, BuildAndTheStagesGiveTheSameBytesAtAnyJobs) {
  FlatCapture{.columns = 7, .rows = 5, .first_x = -250, .first_z = 250, .pitch = 45, .size = {160, 128}}
      .save_to(dir / "shots");
  fs::remove(dir / "shots/eden_50_450.png");
  struct Flags {
    Arguments crop, lod, compress;
  };
  for (const auto& [crop, lod, compress] :
       {Flags{{}, {}, {}},
        {{"--tile-size", "32"}, {"--levels", "3"}, {"--layout", "enfusion", "--format", "png"}},
        {{"--map", "arland"}, {}, {"--format", "webp", "--quality", "50", "--gamma", "1.2"}}}) {
    ok(Arguments{"build", "shots", "one", "--jobs", "1"} + crop + lod + compress);
    ok(Arguments{"build", "shots", "many", "--jobs", "7", "--one-shot"} + crop + lod + compress);
    ok(Arguments{"crop", "shots", "work", "--jobs", "3"} + crop);
    ok(Arguments{"lod", "work", "--jobs", "2"} + lod);
    EXPECT_EQ(ok(Arguments{"compress", "work", "staged", "--jobs", "4"} + compress)["parents_made"], 0);
    ok({"export", "site", "staged"});
    EXPECT_GT(files_in(dir / "one").size(), 20);
    EXPECT_THAT(differences(dir / "one", dir / "many"), IsEmpty());
    EXPECT_THAT(differences(dir / "one", dir / "staged"), IsEmpty());
    EXPECT_FALSE(fs::exists(dir / "many.work"));
  }
}

TEST_F(Pyramid, XyzHasOneTopTileAndPutsGroundWhereItBelongs) {
  const FlatCapture capture{.columns = 5, .rows = 3, .first_x = -200, .first_z = 300};
  capture.cell(0, 2) = cv::Vec3b(255, 0, 0);
  capture.cell(4, 0) = cv::Vec3b(0, 0, 255);
  capture.save_to(dir / "shots");
  ok({"build", "shots", "site", "--pitch", "32", "--format", "png"});

  // Columns -2 to 2 become -1 to 1 and then -1 to 0: three levels, and one tile over them.
  ASSERT_EQ(manifest()["levels"], 4);
  EXPECT_THAT(files_in(dir / "site/tiles/0"), ElementsAre("0/0.png"));
  for (const std::string& name : files_in(dir / "site/tiles")) EXPECT_EQ(name.find('-'), std::string::npos);
  for (int zoom = 0; zoom < 4; ++zoom) {
    EXPECT_EQ(xyz_pixel(zoom, -200, 500), cv::Vec3b(255, 0, 0)) << zoom;
    EXPECT_EQ(xyz_pixel(zoom, 200, 300), cv::Vec3b(0, 0, 255)) << zoom;
  }
}

TEST_F(Pyramid, EveronHasEightZoomsHoweverLittleWasCaptured) {
  FlatCapture{.columns = 2, .rows = 1, .first_x = 4000, .first_z = 6200}.save_to(dir / "shots");
  const Json report = ok({"build", "shots", "site", "--pitch", "32", "--map", "Everon"});
  EXPECT_EQ(manifest()["levels"], 8);
  EXPECT_EQ(manifest()["xyz_origin"], Json({-50, 12750}));
  EXPECT_EQ(manifest()["bounds"], Json({0, 0, 12800, 12800}));
  EXPECT_THAT(files_in(dir / "site/tiles/7"), ElementsAre("40/65.jpg", "41/65.jpg"));
  EXPECT_EQ(report["holes"], 128 * 128 - 2);
}

TEST_F(Pyramid, NoTileWhollyOffTheMapIsWritten) {
  // The odd pitch moves the origin half a pixel, which must not bring the row at z = -50 onto the map.
  const FlatCapture capture{.columns = 6, .rows = 4, .first_x = -50, .first_z = -50, .pitch = 33};
  capture.save_to(dir / "shots");
  fs::remove(dir / "shots/eden_150_50.png");
  const Json report = ok(Arguments{"build", "shots", "site", "--extent", "300x150"} + lossless(capture));
  EXPECT_THAT(files_in(dir / "site/LODS/0"),
              ElementsAre("0/0/tile.png", "0/1/tile.png", "1/1/tile.png", "2/0/tile.png", "2/1/tile.png"));
  EXPECT_EQ(report["off_map"], 24 - 6);
  EXPECT_EQ(report["holes"], 1);
  fails(1, {"build", "shots", "site", "--pitch", "33", "--region", "5000,5000,6000,6000"},
        {"shots", "--region"});
}

TEST_F(Pyramid, ATileOverTheEdgeOfZoom0GetsALevelMore) {
  FlatCapture{.columns = 5, .rows = 1}.save_to(dir / "shots");
  ok({"build", "shots", "site", "--pitch", "32", "--extent", "400"});
  EXPECT_EQ(files_in(dir / "site/tiles/3").size(), 5);
}

TEST_F(Pyramid, ARegionSelectsTiles) {
  const FlatCapture capture{.columns = 4, .rows = 4};
  capture.save_to(dir / "shots");
  EXPECT_EQ(ok(Arguments{"build", "shots", "site", "--region", "50,150,250,250"} +
               lossless(capture))["outside_region"],
            14);
  EXPECT_THAT(files_in(dir / "site/LODS/0"), ElementsAre("1/2/tile.png", "2/2/tile.png"));
}

}  // namespace
}  // namespace test
