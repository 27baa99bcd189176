#include <fmt/core.h>
#include <thread>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::IsEmpty;

class Watch : public ProgramTest {
 protected:
  void wait_for(const std::string& file) {
    for (int tries = 0; !fs::exists(dir / file); ++tries) {
      if (tries > 3000) throw std::runtime_error(file + " did not appear");
      std::this_thread::sleep_for(50ms);
    }
  }

  [[nodiscard]] std::ptrdiff_t count_in_shots(const std::string& ending) const {
    return std::ranges::count_if(files_in(dir / "shots"),
                                 [&](const std::string& name) { return name.ends_with(ending); });
  }

  /// Plan, a faulty capture that is built as it comes, status, the reshoot, and a last build.
  void expect_a_whole_job_to_end_faultless(const Arguments& options, int least_deleted = 10) {
    ok({"capture", "plan", "--extent", "700x500", "--screen", "640x360", "--settle", "50", "--jump-settle",
        "100", "--hold", "0", "-o", "plan.txt"});
    const Arguments build = Arguments{"build", "shots", "site", "--delete-screenshots", "--json"} + options;
    Process watcher = start(build + Arguments{"--watch", "--plan", "plan.txt"});
    ok({"capture", "simulate", "shots", "--plan", "plan.txt", "--pace", "150", "--drop", "550,50",
        "--blacken", "350,450", "--repeat", "450,250", "--cut", "650,350"});
    const Outcome watched = watcher.wait();
    EXPECT_EQ(watched.code, 1) << watched.err;
    EXPECT_EQ(watched.json()["damaged"].size(), 3);
    EXPECT_THAT(watched.err, HasSubstr("1 position of the plan did not arrive"));
    EXPECT_EQ(watched.json()["deleted"], count_in_shots(".done"));
    EXPECT_GE(count_in_shots(".done"), least_deleted);

    const Outcome status =
        run({"capture", "status", "shots", "--plan", "plan.txt", "-o", "reshoot.txt", "--json"});
    EXPECT_EQ(status.code, 3);
    EXPECT_EQ(status.json()["missing"], Json::parse("[[550, 50]]"));
    EXPECT_EQ(status.json()["damaged"], Json::parse("[[350, 450], [450, 250], [650, 350]]"));
    EXPECT_EQ(ok({"capture", "simulate", "shots", "--plan", "reshoot.txt"})["screenshots"], 4);
    EXPECT_EQ(ok({"capture", "simulate", "shots", "--plan", "plan.txt"})["screenshots"], 0);
    ok(build);
    ok({"capture", "status", "shots", "--plan", "plan.txt"});
    EXPECT_EQ(count_in_shots(".png"), 0);
    ok(build + Arguments{"--watch", "--plan", "reshoot.txt"});

    ok({"capture", "simulate", "faultless", "--plan", "plan.txt"});
    ok(Arguments{"build", "faultless", "clean", "--calibration", "site.work/calibration.json"} + options);
    EXPECT_THAT(differences(dir / "site", dir / "clean"), IsEmpty());
  }
};

TEST_F(Watch, AWholeJobEndsWithTheTilesOfAFaultlessCapture) {
  expect_a_whole_job_to_end_faultless({"--skip-sea"});
}

TEST_F(Watch, SoDoesOneWithRelief) {
  // Only the first column and two of the second lie more than two steps from every fault.
  expect_a_whole_job_to_end_faultless({"--relief", "auto", "--extent", "700x500"}, 7);
}

TEST_F(Watch, TakesOnlyCompleteFilesAndFinishesTheSiteOnCtrlC) {
  const FlatCapture capture{.columns = 3, .rows = 3};
  capture.save_to(dir / "all");
  const std::string slow = read(dir / "all/eden_200_200.png");
  Process watcher =
      start({"build", "shots", "site", "--watch", "--pitch", "32", "--delete-screenshots", "--json"});
  for (const std::string& name : files_in(dir / "all")) {
    if (!name.starts_with("eden_200")) write(dir / "shots" / name, read(dir / "all" / name));
  }
  std::FILE* writer =
      std::fopen((dir / "shots/eden_200_200.png").string().c_str(), is_windows ? "wbN" : "wbe");
  ASSERT_EQ(std::fwrite(slow.data(), 1, 500, writer) + std::fflush(writer), 500);

  wait_for("site/map.json");
  wait_for("shots/eden_100_200.done");
  ASSERT_EQ(std::fwrite(&slow[500], 1, slow.size() - 500, writer) + std::fclose(writer), slow.size() - 500);
  for (const char* name : {"eden_200_0.png", "eden_200_100.png"})
    fs::copy_file(dir / "all" / name, dir / "shots" / name);
  watcher.interrupt();

  const Outcome outcome = watcher.wait();
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("cut off")));
  EXPECT_EQ(outcome.json()["lod0_made"], 9);
  ok({"build", "all", "clean", "--pitch", "32"});
  EXPECT_THAT(differences(dir / "site", dir / "clean"), IsEmpty());
}

TEST_F(Watch, DoesNotTakeTheStepFromTheFirstFilesOfASync) {
  FlatCapture{.columns = 4, .rows = 4}.save_to(dir / "all");
  const auto deliver = [&](const std::string& name) {
    write(dir / "shots" / name, read(dir / "all" / name));
  };
  for (const char* name : {"eden_0_0.png", "eden_0_200.png", "eden_300_100.png"}) deliver(name);
  Process watcher = start({"build", "shots", "site", "--watch", "--pitch", "32", "--delete-screenshots"});
  watcher.wait_for_message("to show the step");
  for (const std::string& name : files_in(dir / "all")) deliver(name);
  wait_for("shots/eden_300_300.done");
  watcher.interrupt();

  EXPECT_EQ(watcher.wait().code, 0);
  ok({"build", "all", "clean", "--pitch", "32"});
  EXPECT_THAT(differences(dir / "site", dir / "clean"), IsEmpty());
}

TEST_F(Watch, WaitsOutTheSeaAndThenAReshoot) {
  const Arguments camera{"--prefix", "eden", "--screen", "448x256", "--altitude", "477.7", "--fov", "30"};
  ok(Arguments{"capture", "plan", "--extent", "700x400", "-o", "plan.txt"} + camera);
  FlatCapture capture{
      .columns = 7, .rows = 4, .first_x = 50, .first_z = 50, .pitch = 100, .size = {448, 256}};
  capture.whole_ground().colRange(0, 560) = cv::Vec3b(20, 30, 45);
  const auto shoot = [&](int column, int row) {
    save(dir / "shots" / (capture.stem(column, row) + ".png"), capture.screenshot(column, row));
  };

  for (int i = 0; i < 8; ++i) shoot(i / 4, i % 4);
  Process watcher = start({"build", "shots", "site", "--watch", "--plan", "plan.txt", "--json"});
  watcher.wait_for_message("Waiting for enough textured ground");
  for (int i = 8; i < 28; ++i) shoot(i / 4, i % 4);
  write(dir / "shots/eden_550_150.png", "");
  EXPECT_NEAR(watcher.wait().json()["pitch"].get<double>(), 100, 0.05);

  fails(3, {"capture", "status", "shots", "--plan", "plan.txt", "-o", "again.txt"}, {});
  Process second = start({"build", "shots", "site", "--watch", "--plan", "again.txt", "--json"});
  second.wait_for_message("1 damaged");
  shoot(5, 1);
  const Outcome mended = second.wait();
  EXPECT_EQ(mended.code, 0) << mended.err;
  EXPECT_EQ(mended.json()["lod0_made"], 1);
}

TEST_F(Watch, WaitsForTheReshootOfPositionsThatHaveValidScreenshotsOrTombstones) {
  const Arguments plan{"capture", "plan", "--extent", "500x400", "--screen", "640x360", "--hold", "0", "-o"};
  ok(plan + Arguments{"plan.txt"});
  ok({"capture", "simulate", "shots", "--plan", "plan.txt"});
  for (const Arguments& options : {Arguments{}, Arguments{"--delete-screenshots"}}) {
    ok(Arguments{"build", "shots", "site"} + options);
    std::this_thread::sleep_for(50ms);
    ok(plan + Arguments{"again.txt", "--reshoot"});
    Process watcher = start({"build", "shots", "site", "--watch", "--plan", "again.txt", "--json"});
    watcher.wait_for_message("Waiting for 20 more positions");
    ok({"capture", "simulate", "shots", "--plan", "again.txt", "--exposure",
        options.empty() ? "0.05" : "0.1"});
    const Outcome watched = watcher.wait();
    EXPECT_EQ(watched.code, 0) << watched.err;
    EXPECT_THAT(watched.err, testing::Not(HasSubstr("did not arrive")));
  }
}

TEST_F(Watch, ASparseCaptureEndsAsItsPlainBuildDoes) {
  ok({"capture", "plan", "--extent", "800x600", "--screen", "640x360", "--sparse", "--hold", "0", "-o",
      "plan.txt"});
  const Arguments options{"--plan", "plan.txt", "--relief", "auto"};
  Process watcher = start(Arguments{"build", "shots", "watched", "--watch"} + options);
  ok({"capture", "simulate", "shots", "--plan", "plan.txt", "--pace", "150"});
  ASSERT_EQ(watcher.wait().code, 0);
  ok(Arguments{"build", "shots", "plain", "--calibration", "watched.work/calibration.json"} + options);
  EXPECT_THAT(differences(dir / "watched", dir / "plain"), IsEmpty());
}

TEST_F(Watch, ReliefUsesTheHeightsThatTheCamerasLogged) {
  ok({"capture", "plan", "--extent", "400", "--screen", "640x360", "-o", "plan.txt"});
  ok({"capture", "simulate", "shots", "--plan", "plan.txt", "--no-trees", "--relief", "60"});
  const Json cameras =
      ok({"calibrate", "shots", "--relief", "shots/heights.asc", "--height-offset", "25"})["cameras"];
  EXPECT_EQ(cameras["above"], "log");
  EXPECT_NEAR(cameras["height"].get<double>(), 25, 1);
}

}  // namespace
}  // namespace test
