#include <fmt/core.h>

#include <random>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Rebuild : public ProgramTest {
 protected:
  void SetUp() override {
    capture.save_to(dir / "shots");
    ok(build());
    before = write_marks(dir / "site");
  }

  static Arguments build(const Arguments& more = {}) {
    return Arguments{"build", "shots", "site", "--pitch", "32", "--layout", "enfusion", "--levels", "3"} +
           more;
  }
  [[nodiscard]] std::vector<std::string> rewritten() const {
    return differences(before, write_marks(dir / "site"));
  }
  void reshoot() { save(dir / "shots/eden_300_100.png", texture(96, 64, 77)); }

  FlatCapture capture{.columns = 4, .rows = 4};
  Snapshot before;
};

TEST_F(Rebuild, WithNothingToDoRewritesNothing) {
  const Snapshot masters = write_marks(dir / "site.work/masters");
  ok(build());
  for (const std::string& name : files_in(dir / "shots"))
    fs::last_write_time(dir / "shots" / name, fs::file_time_type::clock::now());
  ok(build());
  fs::copy(dir / "shots", dir / "copy");
  fs::remove_all(dir / "shots");
  fs::rename(dir / "copy", dir / "shots");
  ok(build());
  fs::remove(dir / "site.work/journal");
  ok(build());
  ok(build({"--one-shot"}));
  EXPECT_THAT(rewritten(), IsEmpty());
  EXPECT_THAT(differences(masters, write_marks(dir / "site.work/masters")), IsEmpty());
}

TEST_F(Rebuild, OneChangedScreenshotRewritesItsTileAndItsAncestors) {
  reshoot();
  ok(build());
  EXPECT_THAT(rewritten(), ElementsAre("LODS/0/3/1/tile.jpg", "LODS/1/1/0/tile.jpg", "LODS/2/0/0/tile.jpg",
                                       "tilewright-files.txt"));
}

TEST_F(Rebuild, AChangeIsSeenEvenWithTheOldSizeAndDate) {
  const fs::path shot = dir / "shots/eden_400_0.bmp";
  save(shot, texture(96, 64, 1));
  ok(build());
  const auto date = fs::last_write_time(shot);
  save(shot, texture(96, 64, 2));
  fs::last_write_time(shot, date);
  EXPECT_EQ(ok(build())["lod0_made"], 1);
}

TEST_F(Rebuild, AChangedQualityOpensNoScreenshot) {
  ok({"calibrate", "shots", "--pitch", "32", "-o", "calibration.json"});
  const Outcome outcome = start({"build", "shots", "site", "--calibration", "calibration.json", "--layout",
                                 "enfusion", "--levels", "3", "--quality", "90", "--json"},
                                with_fault("UNREADABLE=eden_100_"))
                              .wait();
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["written"], 16 + 4 + 1);
  EXPECT_EQ(outcome.json()["lod0_made"], 0);
}

TEST_F(Rebuild, ForceRewritesEveryTileAndKeepsMastersWithoutScreenshots) {
  const Snapshot content = snapshot(dir / "site");
  fs::remove(dir / "shots/eden_0_0.png");
  const Json report = ok(build({"--force"}));
  EXPECT_EQ(report["lod0_made"], 15);
  EXPECT_EQ(report["kept"], 1);
  EXPECT_EQ(rewritten().size(), 16 + 4 + 1);
  EXPECT_THAT(differences(content, snapshot(dir / "site")), IsEmpty());
}

TEST_F(Rebuild, OnlyPruneDropsAMasterWhoseScreenshotIsGone) {
  fs::remove(dir / "shots/eden_0_0.png");
  warns(build(), {"kept 1 master", "--prune"});
  EXPECT_THAT(rewritten(), IsEmpty());
  fails(1, build({"--pitch", "30"}), {"masters/0/0/0.png", "--prune"});
  EXPECT_EQ(ok(build({"--prune"}))["pruned"], 1);
  EXPECT_FALSE(fs::exists(dir / "site/LODS/0/0/0"));
}

TEST_F(Rebuild, ADamagedReshootLeavesTheEarlierPicture) {
  fs::resize_file(dir / "shots/eden_0_0.png", 100);
  fails(1, build({"--force", "--prune"}), {"eden_0_0.png"});
  EXPECT_GT(cv::PSNR(load(enfusion_tile(dir / "site", 0, 0, 0, "jpg")), capture.cell(0, 0)), 22);
}

TEST_F(Rebuild, FilesOfOthersAreNeverTouched) {
  for (const char* name : {"CNAME", "LODS/0/0/0/notes.txt", "LODS/0/9/9/tile.jpg", "viewer/extra.js"})
    write(dir / "site" / name, "mine");
  write(dir / "outside.txt", "mine");
  write(dir / "site/tilewright-files.txt",
        read(dir / "site/tilewright-files.txt") + "0000000000000000 LODS/../../outside.txt\n");
  ok(build({"--layout", "xyz", "--force"}));
  EXPECT_THAT(files_in(dir / "site/LODS"), ElementsAre("0/0/0/notes.txt", "0/9/9/tile.jpg"));
  for (const char* name : {"site/CNAME", "site/viewer/extra.js", "outside.txt"})
    EXPECT_EQ(read(dir / name), "mine");

  write(dir / "home/index.html", "<h1>mine</h1>");
  fails(1, {"build", "shots", "home", "--pitch", "32"}, {"home/index.html", "not written by tilewright"});
  EXPECT_THAT(files_in(dir / "home"), ElementsAre("index.html"));
}

TEST_F(Rebuild, ADryRunExplainsAndChangesNothing) {
  reshoot();
  fs::remove(dir / "site/LODS/0/0/3/tile.jpg");
  const Snapshot everything = write_marks(dir.path);
  const Outcome dry = run(build({"--dry-run", "--explain", "--delete-screenshots", "--json"}));
  ok({"build", "shots", "new", "--pitch", "32", "--dry-run", "--skip-sea"});
  EXPECT_THAT(differences(everything, write_marks(dir.path)), IsEmpty());

  EXPECT_THAT(dry.err, HasSubstr("its input changed (shots/eden_300_100.png)"));
  EXPECT_THAT(dry.err, HasSubstr("LODS/0/0/3/tile.jpg: it is missing"));
  const Json real = ok(build());
  for (const char* count : {"lod0_made", "parents_made", "written", "removed"})
    EXPECT_EQ(dry.json()[count], real[count]) << count;
  EXPECT_EQ(real["written"], 4);
}

TEST_F(Rebuild, TheMeasuredPitchStaysUntilTheWholeCaptureIsNew) {
  fs::remove_all(dir / "shots");
  FlatCapture{.columns = 4, .rows = 4, .pitch = 50, .size = {160, 140}}.save_to(dir / "shots");
  EXPECT_THAT(run({"build", "shots", "site"}).err, HasSubstr("Measuring"));
  EXPECT_NEAR(read_json(dir / "site.work/calibration.json")["pitch"], 50, 0.1);
  save(dir / "shots/eden_0_100.png", texture(160, 140, 9));
  EXPECT_THAT(run({"build", "shots", "site"}).err, testing::Not(HasSubstr("Measuring")));

  FlatCapture{.columns = 4, .rows = 4, .pitch = 44, .size = {160, 140}, .seed = 2}.save_to(dir / "shots");
  EXPECT_EQ(ok({"build", "shots", "site"})["tile_size"], 44);
}

TEST_F(Rebuild, ANewCameraIsNoticedEvenWhereOldMastersAreKept) {
  fs::remove_all(dir / "shots");
  FlatCapture{.columns = 4, .rows = 4, .pitch = 50, .size = {160, 140}}.save_to(dir / "shots");
  ok({"build", "shots", "site", "--delete-screenshots"});
  FlatCapture{.pitch = 50, .size = {160, 140}, .seed = 2}.save_to(dir / "shots");
  ok({"build", "shots", "site", "--delete-screenshots"});
  FlatCapture{.pitch = 44, .size = {160, 140}, .seed = 3}.save_to(dir / "shots");
  fails(1, {"build", "shots", "site", "--delete-screenshots"}, {"only copy", "tiles of 50 px"});
}

TEST_F(Rebuild, StaleTilesGoEvenWithoutTheListOfFiles) {
  fs::remove(dir / "site/tilewright-files.txt");
  ok(build({"--layout", "xyz"}));
  EXPECT_FALSE(fs::exists(dir / "site/LODS"));
}

TEST_F(Rebuild, CompressKeepsTheViewerInStep) {
  ok({"compress", "site.work", "site", "--format", "png"});
  ok({"build", "shots", "clean", "--pitch", "32", "--format", "png"});
  EXPECT_THAT(differences(dir / "site", dir / "clean"), IsEmpty());
}

/// Applies random changes, and compares each rebuild with a clean build of what should count as its inputs.
class RandomHistory : public ProgramTest, public testing::WithParamInterface<unsigned> {
 protected:
  std::size_t below(std::size_t end) { return random() % end; }

  void shoot() {
    const std::string name =
        fmt::format("eden_{}_{}.png", 100 * (static_cast<int>(below(6)) - 2), 100 * below(4));
    cv::Mat3b picture = texture(48, 40, static_cast<int>(below(1000)));
    if (below(3) == 0) picture = cv::Vec3b(20, 27, 37);
    for (const char* folder : {"shots", "inputs"}) save(dir / folder / name, picture);
  }

  /// The screenshot stays an input until it is pruned.
  void remove_a_screenshot() {
    const std::vector<std::string> names = files_in(dir / "shots");
    const std::string& name = names[below(names.size())];
    if (names.size() < 4 || name == "eden_100_100.png") return;
    // Only what reached a master can outlive its screenshot.
    ok(Arguments{"crop", "shots", "site.work"} + crop_options() +
       Arguments{"--extent", "100000", "--origin", "1000,1000"});
    fs::remove(dir / "shots" / name);
  }

  void damage_an_output() {
    const fs::path folder = dir / (below(2) == 0 ? "site" : "site.work");
    if (!fs::exists(folder)) return;  // The first round has built nothing yet.
    const std::vector<std::string> names = files_in(folder);
    const std::string& name = names[below(names.size())];
    const bool may_be_only_copy = name.starts_with("masters/0/") && has_gone_screenshots();
    if (may_be_only_copy) return;
    std::string content = read(folder / name);
    const std::size_t way = content.empty() ? 0 : below(3);
    if (way == 1) content.resize(below(content.size()));
    if (way == 2) content[below(content.size())] ^= 0x40;
    write(folder / name, content);
    if (way == 0) fs::remove(folder / name);
    // The list and the manifest stand in for each other, so one of them must stay whole.
    if (name == "map.json") ok(build("shots", "site"));
    if (name == "tilewright-files.txt") {
      change_a_setting();
      ok(build("shots", "site"));
    }
  }

  void change_a_setting() {
    const std::vector<std::vector<Arguments>> choices{
        {{}, {"--format", "png"}, {"--format", "webp"}},
        {{}, {"--quality", "40"}},
        {{}, {"--layout", "enfusion"}, {"--layout", "enfusion", "--levels", "2"}},
        {{}, {"--extent", "300"}, {"--region", "-150,50,150,250"}},
        {{}, {"--skip-sea"}, {"--background", "#102030"}},
        {{}, {"--gamma", "1.3"}}};
    const std::size_t which = below(choices.size());
    settings[which] = choices[which][below(choices[which].size())];
  }

  [[nodiscard]] bool has_gone_screenshots() const {
    return files_in(dir / "shots") != files_in(dir / "inputs");
  }
  [[nodiscard]] Arguments crop_options() const { return Arguments{"--step", "100"} + pitch; }
  [[nodiscard]] Arguments build(const std::string& shots, const std::string& site) const {
    Arguments arguments = Arguments{"build", shots, site} + crop_options();
    for (const auto& [which, setting] : settings) arguments = arguments + setting;
    return arguments;
  }

  void prune() {
    ok(build("shots", "site") + Arguments{"--prune"});
    fs::remove_all(dir / "inputs");
    fs::copy(dir / "shots", dir / "inputs");
  }

  void change_something() {
    const std::size_t choice = below(12);
    if (choice < 3) return shoot();
    if (choice < 4) return remove_a_screenshot();
    if (choice < 7) return damage_an_output();
    if (choice < 10) return change_a_setting();
    if (has_gone_screenshots()) return prune();
    pitch = std::vector<Arguments>{
        {"--pitch", "20"}, {"--pitch", "23"}, {"--pitch", "22.4", "--tile-size", "16"}}[below(3)];
  }

  std::mt19937 random{GetParam()};
  Arguments pitch{"--pitch", "20"};
  std::map<std::size_t, Arguments> settings;
};

TEST_P(RandomHistory, AlwaysEndsEqualToACleanBuild) {
  for (const char* folder : {"shots", "inputs"})
    FlatCapture{.pitch = 20, .size = {48, 40}}.save_to(dir / folder);
  for (int round = 0; round < 20; ++round) {
    for (std::size_t changes = 1 + below(4); changes > 0; --changes) change_something();
    ok(build("shots", "site") + Arguments{"--jobs", std::to_string(1 + below(4))});
    for (const char* folder : {"clean", "clean.work"}) fs::remove_all(dir / folder);
    ok(build("inputs", "clean"));
    ASSERT_THAT(differences(dir / "site", dir / "clean"), IsEmpty()) << "round " << round;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, testing::Values(1, 2, 3, 4));

}  // namespace
}  // namespace test
