#include <fmt/core.h>
#include <iterator>
#include <opencv2/imgproc.hpp>
#include <sstream>

#include "tests/support/features.hpp"
#include "tests/support/pictures.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Publication : public ProgramTest {
 protected:
  void SetUp() override { capture.save_to(dir / "shots"); }

  Json build(const std::string& site, const Arguments& more = {}) {
    return ok(Arguments{"build", "shots", site, "--pitch", "32"} + more);
  }

  Json faults(const Arguments& arguments) {
    const Outcome outcome = run(Arguments{"check", "site", "--json"} + arguments);
    EXPECT_EQ(outcome.code, 3) << outcome.err;
    return outcome.json();
  }

  /// All that the tiles show: 5 by 3 cells, whose north-west corner is (-150, 350).
  [[nodiscard]] cv::Mat ground() const {
    cv::Mat all(3 * 32, 5 * 32, CV_8UC3);
    for (int x = 0; x < 5; ++x) {
      for (int z = 0; z < 3; ++z) capture.cell(x, z).copyTo(all(cv::Rect(32 * x, 32 * (2 - z), 32, 32)));
    }
    return all;
  }

  std::vector<double> numbers_in(const std::string& file) {
    std::istringstream text(read(dir / file));
    return {std::istream_iterator<double>(text), {}};
  }

  FlatCapture capture{.columns = 5, .rows = 3, .first_x = -100, .first_z = 100};
};

TEST_F(Publication, MosaicIsTheGroundAndItsWorldFilePlacesIt) {
  const std::vector<Arguments> sites{{"--layout", "xyz"}, {"--layout", "enfusion"}, {"--archive"}};
  for (const Arguments& options : sites) {
    build("site", options + Arguments{"--format", "png"});
    EXPECT_EQ(ok({"export", "mosaic", "site", "-o", "all.png"})["bounds"], Json({-150, 50, 350, 350}));
    EXPECT_EQ(difference(load(dir / "all.png"), ground()), 0);
    EXPECT_THAT(numbers_in("all.pgw"), ElementsAre(3.125, 0, 0, -3.125, -150 + 1.5625, 350 - 1.5625));

    ok({"export", "mosaic", "site", "-o", "part.png", "--region", "-125,75,200,900"});
    EXPECT_EQ(difference(load(dir / "part.png"), ground()(cv::Rect(8, 0, 104, 88))), 0);

    ok({"export", "mosaic", "site", "-o", "half.png", "--lod", "1"});
    cv::Mat half;
    cv::resize(ground(), half, {}, 0.5, 0.5, cv::INTER_AREA);
    EXPECT_LE(difference(load(dir / "half.png"), half), 1);
    EXPECT_EQ(numbers_in("half.pgw").front(), 6.25);
  }
}

TEST_F(Publication, MosaicShowsHolesAsBackgroundAndWritesEachFormat) {
  fs::remove(dir / "shots/eden_100_200.png");
  build("site", {"--format", "png", "--background", "#ff00ff", "--map", "everon"});
  for (const std::string name : {"out.tif", "out.JPG", "out.webp"}) {
    EXPECT_EQ(ok({"export", "mosaic", "site", "-o", name, "--quality", "100"})["bounds"],
              Json({0, 50, 350, 350}));
    ASSERT_EQ(Process(dir.path, {"vips", "copy", name, "read.png"}).wait().code, 0);
    const cv::Mat picture = load(dir / "read.png");
    ASSERT_EQ(picture.size(), cv::Size(112, 96));
    EXPECT_LE(difference(picture(cv::Rect(28, 44, 8, 8)), cv::Mat3b(8, 8, cv::Vec3b(255, 0, 255))), 4)
        << name;
  }
  for (const char* name : {"out.tfw", "out.jgw", "out.wpw"}) EXPECT_EQ(numbers_in(name).size(), 6);
}

TEST_F(Publication, ExportsRefuseWhatTheyCannotMakeAndLeaveNoFile) {
  build("site");
  const Snapshot site = snapshot(dir / "site");
  fails(2, {"export", "mosaic", "site", "-o", "out.gif"}, {".png"});
  fails(1, {"export", "mosaic", "site", "-o", "out.png", "--lod", "9"}, {"no LOD 9"});
  fails(1, {"export", "mosaic", "site", "-o", "out.png", "--region", "900,900,999,999"}, {"outside"});
  fails(1, {"export", "pmtiles", "shots", "-o", "out"}, {"not a site"});
  fails(1, {"export", "mbtiles", "site", "-o", "site/map.json"}, {"part of the site"});
  fails(2, {"export", "pmtiles", "site"}, {"--output"});
  EXPECT_THAT(differences(snapshot(dir / "site"), site), IsEmpty());

  const std::string finest = "tiles/" + files_in(dir / "site/tiles").back();
  fs::resize_file(dir / "site" / finest, 400);
  for (const char* kind : {"pmtiles", "mbtiles", "mosaic"}) {
    fails(1, {"export", kind, "site", "-o", "out.png"}, {finest, "tilewright build"});
  }
  fails(1, {"export", "site", "site", "--archive"}, {finest});
  for (const std::string& name : files_in(dir.path))
    EXPECT_FALSE(name.starts_with("out") || name.ends_with("-tmp")) << name;
}

TEST_F(Publication, AnArchivedSiteIsAFewFilesAndTheSameByAnyRoute) {
  build("built", {"--archive"});
  build("staged");
  const Snapshot loose = snapshot(dir / "staged");
  ok({"export", "site", "staged", "--archive", "-o", "beside"});
  EXPECT_THAT(differences(snapshot(dir / "staged"), loose), IsEmpty());
  ok({"export", "site", "staged", "--archive"});

  EXPECT_THAT(differences(dir / "built", dir / "staged"), IsEmpty());
  EXPECT_THAT(differences(dir / "built", dir / "beside"), IsEmpty());
  EXPECT_LE(ok({"check", "site", "built"})["files"], 12);
  EXPECT_FALSE(fs::exists(dir / "built/tiles"));

  ok({"export", "site", "staged", "--title", "Still packed"});
  EXPECT_EQ(read_json(dir / "staged/map.json")["archive"], "tiles.pmtiles");
  EXPECT_EQ(build("staged")["written"], 0);
  EXPECT_THAT(differences(snapshot(dir / "staged"), loose), IsEmpty());
}

TEST_F(Publication, AnArchivedSiteRebuildsOnlyWhatChanged) {
  build("site", {"--archive"});
  const auto packed = fs::last_write_time(dir / "site/tiles.pmtiles");
  EXPECT_EQ(build("site", {"--archive"})["written"], 0);
  EXPECT_EQ(fs::last_write_time(dir / "site/tiles.pmtiles"), packed);

  save(dir / "shots/eden_0_200.png", texture(96, 64, 5));
  const Json rebuilt = build("site", {"--archive"});
  EXPECT_EQ(rebuilt["written"], rebuilt["levels"]);
  build("clean", {"--archive"});
  EXPECT_THAT(differences(dir / "site", dir / "clean"), IsEmpty());

  fs::resize_file(dir / "site/tiles.pmtiles", 2000);
  EXPECT_EQ(faults({"site"})["damaged"][0]["cause"], "it is cut off");
  build("site", {"--archive"});
  EXPECT_THAT(differences(dir / "site", dir / "clean"), IsEmpty());
}

TEST_F(Publication, ArchivingSurvivesAKillAtAnyMoment) {
  build("clean", {"--archive", "--one-shot"});
  build("loose", {"--one-shot"});
  for (int moment = 1;; moment += 3) {
    fs::remove_all(dir / "site");
    fs::copy(dir / "loose", dir / "site", fs::copy_options::recursive);
    const Arguments archive{"export", "site", "site", "--archive"};
    const bool finished = start(archive, with_fault(fmt::format("KILL_AFTER={}", moment))).wait().code == 0;
    ok(archive);
    ASSERT_THAT(differences(dir / "site", dir / "clean"), IsEmpty()) << moment;
    ASSERT_TRUE(moment > 1 || !finished);
    if (finished) break;
  }
}

TEST_F(Publication, ArchivingSparesAFileThatIsNotItsOwn) {
  build("site");
  write(dir / "site/tiles.pmtiles", "mine");
  fails(1, {"export", "site", "site", "--archive"}, {"tiles.pmtiles", "would be replaced"});
  build("site");
  EXPECT_EQ(read(dir / "site/tiles.pmtiles"), "mine");
}

TEST_F(Publication, CheckFindsMissingDamagedAndStrayTiles) {
  const Json built = build("site", {"--layout", "enfusion"});
  write(dir / "site/CNAME", "the owner's own file");
  write(dir / "site/index.html", read(dir / "site/index.html") + "<!-- the owner's edit -->");
  EXPECT_EQ(ok({"check", "site", "site"})["tiles"], built["tiles"]);

  const auto tile = [&](int x, int z) { return enfusion_tile(dir / "site", 0, x, z, "jpg"); };
  fs::remove(tile(-1, 1));
  fs::remove(dir / "site/viewer/viewer.js");
  fs::resize_file(tile(0, 1), 500);
  write(tile(1, 1), read(tile(2, 1)));
  save(tile(2, 2), texture(16, 16, 1));
  write(tile(9, 9), read(tile(2, 1)));

  const Json found = faults({"site"});
  EXPECT_EQ(found["missing"], Json({"LODS/0/-1/1/tile.jpg", "viewer/viewer.js"}));
  EXPECT_EQ(each(found["damaged"], "/file"),
            Json({"LODS/0/0/1/tile.jpg", "LODS/0/1/1/tile.jpg", "LODS/0/2/2/tile.jpg"}));
  EXPECT_EQ(found["stray"], Json({"LODS/0/9/9/tile.jpg"}));

  fs::remove(dir / "site/tilewright-files.txt");
  EXPECT_EQ(each(faults({"site"})["damaged"], "/file"), Json({"LODS/0/0/1/tile.jpg", "LODS/0/2/2/tile.jpg"}));

  fs::remove(tile(9, 9));
  build("site", {"--layout", "enfusion"});
  ok({"check", "site", "site"});
}

TEST_F(Publication, CheckKnowsEachHostsLimitsToTheFileAndTheByte) {
  if (is_windows) GTEST_SKIP() << "Wine reads a whole folder for each new file, and this makes 20,000";
  build("site");
  for (int count = ok({"check", "site", "site"})["files"]; count < 20'000; ++count)
    write(dir / fmt::format("site/more/{}", count), "");
  fs::resize_file(dir / "site/more/19999", 25 << 20);
  ok({"check", "site", "site", "--host", "cloudflare-pages"});
  const Arguments paid{"check", "site", "site", "--host", "cloudflare-pages-paid"};
  EXPECT_THAT(run(paid).err, testing::Not(HasSubstr("WRANGLER")));

  write(dir / "site/more/20000", "");
  warns(paid, {"20,000 files", "PAGES_WRANGLER_MAJOR_VERSION=4"});
  fs::resize_file(dir / "site/more/19999", (25 << 20) + 1);
  const Json over = faults({"site", "--host", "cloudflare-pages"})["host"]["faults"];
  ASSERT_EQ(over.size(), 2);
  EXPECT_THAT(over[0]["cause"], HasSubstr("20,001 files"));
  EXPECT_THAT(over[0]["remedy"], HasSubstr("--skip-sea"));
  EXPECT_THAT(over[1]["cause"], HasSubstr("more/19999"));
  ok({"check", "site", "site", "--host", "github-pages"});

  fs::resize_file(dir / "site/more/19999", 1'000'000'000);
  EXPECT_EQ(faults({"site", "--host", "github-pages"})["host"]["faults"].size(), 2);
  EXPECT_EQ(faults({"site", "--host", "github-pages-actions"})["host"]["faults"].size(), 1);
  ok({"check", "site", "site", "--host", "amazon-s3"});

  build("packed", {"--archive"});
  EXPECT_THAT(faults({"packed", "--host", "cloudflare-pages-paid"})["host"]["faults"][0]["cause"],
              HasSubstr("Range"));
  fails(2, {"check", "site", "site", "--host", "geocities"}, {"github-pages"});
}

TEST_F(Publication, TileJsonPointsAtTheTiles) {
  fs::remove_all(dir / "shots");
  FlatCapture{.columns = 4, .rows = 2, .first_x = 50, .first_z = 50}.save_to(dir / "shots");
  build("site", {"--extent", "400x200", "--format", "webp"});
  const Json json =
      ok({"export", "tilejson", "site", "--url", "https://example.org/map", "--attribution", "<b>A & B</b>"});
  EXPECT_EQ(json["tilejson"], "3.0.0");
  EXPECT_EQ(json["tiles"], Json({"https://example.org/map/tiles/{z}/{x}/{y}.webp"}));
  EXPECT_EQ(json["maxzoom"], 2);
  EXPECT_EQ(json["bounds"], Json({-180, 0, 180, 85.0511288})) << "the northern half of Web Mercator";
  EXPECT_EQ(json["world_bounds"], Json({0, 0, 400, 200}));
  EXPECT_EQ(json["attribution"], "&lt;b&gt;A &amp; B&lt;/b&gt;");

  build("site", {"--layout", "enfusion"});
  fails(1, {"export", "tilejson", "site", "--url", "https://example.org"}, {"--layout xyz"});
  fails(2, {"export", "tilejson", "site", "--url", "example.org"}, {"absolute"});
  build("site", {"--archive"});
  ok({"export", "tilejson", "site", "--url", "https://example.org/", "-o", "tiles.json"});
  EXPECT_EQ(read_json(dir / "tiles.json")["tiles"],
            Json({"pmtiles://https://example.org/tiles.pmtiles/{z}/{x}/{y}"}));
}

}  // namespace
}  // namespace test
