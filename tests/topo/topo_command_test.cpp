#include "tests/support/features.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/terrain_files.hpp"

namespace test {
namespace {

/// An island of 1,024 m: a cone 102 m high at x 400 and z 600, whose shore is 340 m from its summit.
class Topo : public WorldTest {
 protected:
  Topo() {
    file("heights.asc",
         ascii_grid([](double x, double z) { return 102 - 0.3 * std::hypot(x - 400, z - 600); }, 1024, 8));
    write_features(470);
  }

  /// The dirt road runs inside one tile, from x 300 to `road_end`.
  void write_features(int road_end) {
    file("features.geojson",
         geo_collection({geo_line("main-road", "[[100, 700], [700, 700]]", 12),
                         geo_line("dirt-road", fmt::format("[[300, 400], [{}, 400]]", road_end), 4),
                         geo_box("building", 500, 560, 520, 575), geo_box("forest", 200, 520, 330, 660)}));
  }

  static Arguments topo(const std::string& site, const Arguments& options = {}) {
    return Arguments{"topo", site, "--heights", "heights.asc", "--features", "features.geojson"} + options;
  }

  /// LOD 0 in one piece, in which a pixel is a metre.
  cv::Mat3b whole(const std::string& site) {
    ok({"export", "mosaic", site, "--lod", "0", "-o", "whole.png"});
    return load(dir / "whole.png");
  }

  static cv::Vec3i at(const cv::Mat3b& picture, int x, int z) { return picture(1023 - z, x); }

  /// The tiles that a command rewrites, and any other files.
  std::vector<std::string> rewritten_by(const Arguments& arguments) {
    const Snapshot before = write_marks(dir / "site");
    ok(arguments);
    std::vector<std::string> files = differences(before, write_marks(dir / "site"));
    std::erase_if(files, [&](const std::string& name) { return fs::is_directory(dir / "site" / name); });
    return files;
  }
};

TEST_F(Topo, DrawsEachThingWhereItIs) {
  const Json report = ok(topo("site", {"--format", "png", "--contours", "10", "--shade-strength", "0"}));
  EXPECT_EQ(report["tiles"], 16 + 4 + 1);
  EXPECT_EQ(report["features"]["forest"], 1);
  EXPECT_EQ(read_json(dir / "site/map.json")["bounds"], Json::parse("[0, 0, 1024, 1024]"));
  ok({"check", "site", "site"});

  const cv::Mat3b map = whole("site");
  const cv::Vec3i paper = at(map, 450, 600);
  const cv::Vec3i shallow = at(map, 744, 600);
  const cv::Vec3i deep = at(map, 1000, 50);
  EXPECT_GT(shallow[2], shallow[0] + 20);
  EXPECT_LT(deep[0], shallow[0] - 20);
  EXPECT_GT(at(map, 400, 704)[0], at(map, 400, 704)[2] + 100) << "the main road is red, and 12 m wide";
  EXPECT_LT(at(map, 400, 706)[0], 100) << "its casing";
  EXPECT_LT(cv::norm(at(map, 510, 567)), 130) << "the building";
  EXPECT_GT(at(map, 280, 600)[1], at(map, 280, 600)[2] + 30) << "the forest";
  EXPECT_LT(cv::norm(at(map, 400, 600)), 120) << "the summit's dot";

  // Northward from the summit, the contour at h metres lies (102 - h) / 0.3 metres away. 50 m is an index
  // line.
  std::map<int, double> ink;
  for (int z = 620; z < 925; ++z) {
    const double height = 102 - 0.3 * (z + 0.5 - 600);
    const double darkening = paper[2] - at(map, 400, z)[2];
    if (std::abs(z - 700) < 12) continue;  // The main road.
    if (std::abs(std::remainder(height, 10)) > 0.6) {
      EXPECT_EQ(darkening, 0) << z;
    }
    ink[static_cast<int>(std::lround(height / 10)) * 10] += darkening;
  }
  for (const int height : {10, 20, 30, 40, 60, 80, 90}) {
    EXPECT_GT(ink[height], 80) << height;
    EXPECT_GT(ink[50], 1.8 * ink[height]) << height;
  }
}

TEST_F(Topo, TheSunStandsInTheNorthWest) {
  ok(topo("site", {"--format", "png", "--contours", "500"}));
  const cv::Mat3b map = whole("site");
  EXPECT_GT(at(map, 360, 640)[1], at(map, 440, 640)[1]);
  EXPECT_GT(at(map, 440, 640)[1], at(map, 440, 560)[1] + 15);
}

TEST_F(Topo, AChangedRoadRewritesOnlyTheTilesThatItTouches) {
  ok(topo("site"));
  EXPECT_THAT(rewritten_by(topo("site")), testing::IsEmpty());

  write_features(490);
  const Snapshot before = write_marks(dir.path);
  EXPECT_EQ(ok(topo("site", {"--dry-run"}))["written"], 3);
  EXPECT_THAT(differences(before, write_marks(dir.path)), testing::IsEmpty());
  EXPECT_THAT(rewritten_by(topo("site")), testing::ElementsAre("tiles/0/0/0.jpg", "tiles/1/0/1.jpg",
                                                               "tiles/2/1/2.jpg", "tilewright-files.txt"));
  ok(topo("clean", {"--jobs", "1", "--one-shot"}));
  EXPECT_THAT(differences(dir / "site", dir / "clean"), testing::IsEmpty());

  fs::remove(dir / "site/tiles/2/0/0.jpg");
  EXPECT_EQ(ok(topo("site"))["written"], 1);
  EXPECT_EQ(ok(topo("site", {"--force"}))["written"], 21);
  fs::remove_all(dir / "site.work");
  EXPECT_EQ(ok(topo("site"))["written"], 0);
}

TEST_F(Topo, AStyleRewritesOnlyTheTilesOfItsKind) {
  const Arguments styled = topo("site", {"--format", "png", "--styles", "styles.toml"});
  file("styles.toml", "");
  ok(styled);
  file("styles.toml", "[style.supply-cache]\ncolour = '#ff0000'\n[style.forest]\ntitle = 'Woods'\n");
  EXPECT_EQ(ok(styled + Arguments{"--dry-run"})["written"], 0);

  file("styles.toml", "[style.dirt-road]\ncolour = '#ff00ff'\nwidth = 10\nmin-zoom = 2\n");
  EXPECT_EQ(ok(styled)["written"], 3);
  EXPECT_EQ(at(whole("site"), 350, 404), cv::Vec3i(255, 0, 255));
  const auto magenta_in = [&](const std::string& tile) {
    const cv::Mat3b picture = load(dir / "site/tiles" / tile);
    return std::count(picture.begin(), picture.end(), cv::Vec3b(255, 0, 255));
  };
  EXPECT_EQ(magenta_in("1/0/1.png"), 0);

  file("styles.toml", "[style.contour]\ncolour = '#ff00ff'\nwidth = 2\nopacity = 1\n");
  ok(styled);
  EXPECT_GT(magenta_in("2/1/1.png"), 1000);
}

TEST_F(Topo, ATransparentLayerLiesOverImageryAndLeavesIt) {
  save(dir / "map.png", texture(128, 128, 1));
  ok({"build", "map.png", "site", "--extent", "1024", "--tile-size", "64"});
  const Snapshot imagery = write_marks(dir / "site/tiles");
  fails(2, topo("site", {"--transparent", "--format", "jpg"}), {"JPEG has no transparency"});
  ok(topo("site", {"--transparent"}));
  EXPECT_THAT(differences(imagery, write_marks(dir / "site/tiles")), testing::IsEmpty());
  EXPECT_EQ(each(read_json(dir / "site/map.json")["layers"], "/transparent"), Json::array({true}));
  ok({"check", "site", "site"});

  // This tile spans x 256 to 512, and z 512 to 768.
  const cv::Mat4b tile = decode(read(dir / "site/layers/topo/tiles/2/1/1.png"), 4);
  EXPECT_EQ(tile(767 - 700, 400 - 256)[3], 255) << "the road";
  EXPECT_EQ(tile(767 - 600, 285 - 256)[3], 0) << "inside the forest";
  EXPECT_FALSE(fs::exists(dir / "site/layers/topo/tiles/2/3/3.png")) << "open sea has no lines";
}

TEST_F(Topo, ImageryIsNeverReplacedUnasked) {
  save(dir / "map.png", texture(128, 128, 1));
  ok({"build", "map.png", "site", "--extent", "1024", "--layer", "old", "--one-shot"});
  ok({"build", "map.png", "site", "--extent", "1024", "--layer", "kept"});
  const Snapshot before = write_marks(dir.path);
  fails(1, topo("site", {"--layer", "old"}), {"layer of imagery", "--prune"});
  fails(1, topo("site", {"--layer", "kept", "--prune"}), {"masters"});
  EXPECT_THAT(differences(before, write_marks(dir.path)), testing::IsEmpty());
  EXPECT_EQ(ok(topo("site", {"--layer", "old", "--prune"}))["tiles"], 21);
}

TEST_F(Topo, ShardsAndAnArchiveHoldTheSameTiles) {
  ok(topo("clean"));
  int written = 0;
  for (const char* shard : {"1/3", "2/3", "3/3"})
    written += ok(topo("site", {"--shard", shard}))["written"].get<int>();
  EXPECT_GE(written, 16);
  EXPECT_EQ(ok(topo("site"))["written"], 21 - written);
  EXPECT_THAT(differences(dir / "site", dir / "clean"), testing::IsEmpty());

  ok(topo("site", {"--archive"}));
  EXPECT_FALSE(fs::exists(dir / "site/tiles"));
  EXPECT_EQ(difference(whole("site"), whole("clean")), 0);
  EXPECT_EQ(ok(topo("site", {"--archive"}))["written"], 0);
}

TEST_F(Topo, SkippedSeaLooksTheSameAsDrawnSea) {
  const Arguments wide{"--format", "png", "--tile-size", "64", "--layout", "enfusion", "--levels", "3"};
  ok(topo("clean", wide));
  EXPECT_GT(ok(topo("site", wide + Arguments{"--skip-sea"}))["skipped_sea"], 20);
  const std::string background = read_json(dir / "site/map.json")["background"];
  for (const std::string& name : differences(dir / "site/LODS", dir / "clean/LODS")) {
    if (!name.ends_with(".png")) continue;
    ASSERT_FALSE(fs::exists(dir / "site/LODS" / name));
    const cv::Mat3b tile = load(dir / "clean/LODS" / name);
    EXPECT_EQ(fmt::format("#{:02x}{:02x}{:02x}", tile(0)[0], tile(0)[1], tile(0)[2]), background);
    EXPECT_EQ(std::count(tile.begin(), tile.end(), tile(0)), 64 * 64) << name;
  }
}

TEST_F(Topo, BadInputIsRefusedBeforeAnythingIsWritten) {
  fails(2, {"topo", "site"}, {"--heights"});
  fails(1, topo("site", {"--features", "missing.geojson"}), {"missing.geojson"});
  fails(1, topo("site", {"--extent", "900000", "--resolution", "0.5"}), {"limit", "--resolution"});
  fails(2, topo("site", {"--contours", "0.1", "--height-scale", "100"}), {"--contours"});
  fails(2, topo("site", {"--work", "site"}), {"different folders"});
  fails(2, topo("site", {"--tile-size", "255"}), {"even"});
  EXPECT_THAT(files_in(dir.path), testing::ElementsAre("features.geojson", "heights.asc"));
  warns(topo("site", {"--extent", "450"}), {"leaves out 3 of 4 features"});
}

TEST_F(Topo, WarnsOfAWorkFolderThatWouldBePublished) {
  const Arguments coarse{"--resolution", "4"};
  warns(topo("maps/a", coarse + Arguments{"--work", "maps/a/work"}), {"lies inside the site"});
  ok({"export", "index", "maps"});
  warns(topo("maps/b", coarse), {"maps/b.work", "under the front page"});
}

TEST_F(Topo, TheSimulatedIslandComesWithItsFeatures) {
  ok({"capture", "simulate", "shots", "--grid", "6x6", "--size", "160x90"});
  const Json kinds = ok(
      {"topo", "site", "--heights", "shots/heights.asc", "--features", "shots/features.geojson"})["features"];
  EXPECT_EQ(kinds["building"], read_json(dir / "shots/truth.json")["houses"].size());
  EXPECT_GT(kinds["road"], 0);
  EXPECT_GT(kinds["forest"], 0);
}

}  // namespace
}  // namespace test
