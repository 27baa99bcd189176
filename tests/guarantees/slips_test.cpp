#include <fmt/core.h>

#include <random>
#include <set>

#include "tests/support/grid.hpp"

namespace test {
namespace {

/// The middle of a screenshot, which every master that is cut from it has too.
std::string fingerprint(const cv::Mat& picture) {
  const cv::Mat middle = picture(cv::Rect(picture.cols / 2 - 3, picture.rows / 2 - 3, 6, 6)).clone();
  return {middle.datastart, middle.dataend};
}

/// A user who makes every mistake. The project is the folder `home`.
class Slips : public MosaicTest, public testing::WithParamInterface<unsigned> {
 protected:
  bool one_in(unsigned count) { return random() % count == 0; }
  template <typename T>
  T any_of(const std::vector<T>& choices) {
    return choices[random() % choices.size()];
  }

  /// Saves some of a world's screenshots over whatever is there. Each has a middle of its own.
  void shoot(const std::string& folder, const std::string& prefix, int seed, int pitch, unsigned one_of) {
    const FlatCapture world{.columns = 3, .rows = 3, .pitch = pitch, .seed = seed};
    for (int i = 0; i < 9; ++i) {
      if (!one_in(one_of)) continue;
      cv::Mat3b shot = world.screenshot(i % 3, i / 3).clone();
      shot(32, 48) = cv::Vec3b(static_cast<uchar>(shots.size()), static_cast<uchar>(shots.size() / 256), 0);
      shots.insert(fingerprint(shot));
      save(dir / home / folder / fmt::format("{}_{}_{}.png", prefix, i % 3 * 100, i / 3 * 100), shot);
    }
  }

  void remove_some(const std::string& folder, const std::string& ending, unsigned one_of) {
    if (!fs::exists(dir / home / folder)) return;
    const std::set<std::string> mastered = pictures_in(work() + "/masters/0");
    for (const std::string& name : files_in(dir / home / folder)) {
      const fs::path file = dir / home / folder / name;
      if (!name.ends_with(ending) || !one_in(one_of)) continue;
      // What the user deletes before it has a master is not ours to keep.
      if (ending == ".png" && !mastered.contains(fingerprint(load(file)))) continue;
      fs::remove(file);
    }
  }

  void run_something() {
    Arguments arguments =
        one_in(4) ? Arguments{"crop", source(), work()} : Arguments{"build", source(), home + "/site"};
    const std::vector<std::pair<unsigned, Arguments>> options{
        {2, {"--delete-screenshots"}},
        {3, {"--prune"}},
        {6, {"--force"}},
        {8, {"--keep-suspect"}},
        {2, {"--pitch", any_of<std::string>({"32", "32", "32", "28"})}},
        {10, {"--map", any_of<std::string>({"arland", "everon"})}},
        {10, {"--region", "0,0,120,120"}},
        {10, {"--step", "200"}},
        {10, {"--prefix", "eden"}},
        {12, {"--origin", "0,0"}},
        {8, {"--shard", any_of<std::string>({"1/2", "2/2"})}},
        {8, {"--give-up", any_of<std::string>({"all", "100,100"})}}};
    for (const auto& [one_of, option] : options) arguments = one_in(one_of) ? arguments + option : arguments;
    play(arguments);
  }

  void play(const Arguments& arguments) {
    const Arguments fault =
        one_in(4) ? with_fault(fmt::format("KILL_AFTER={}", 1 + random() % 120)) : Arguments{};
    const int code = start(arguments, fault).wait().code;
    history += fmt::format("{} {} -> {}\n", testing::PrintToString(arguments),
                           fault.empty() ? "" : fault.back(), code);
    EXPECT_TRUE(code >= 0 || !fault.empty()) << history;
  }

  void slip() {
    const std::vector<std::pair<std::string, std::function<void()>>> slips{
        {"reshoot", [&] { shoot("shots", "eden", 1, 32, 3); }},
        {"another world",
         [&] {
           shoot(any_of<std::string>({"shots", "other"}), any_of<std::string>({"eden", "arland"}), 2, 32, 1);
         }},
        {"another camera",
         [&] {
           shoot(any_of<std::string>({"shots", "other"}), "eden", 1, 28, 1);
         }},
        {"lose tombstones", [&] { remove_some("shots", ".done", 2); }},
        {"delete screenshots",
         [&] {
           remove_some("shots", ".png", any_of<unsigned>({1, 3}));
         }},
        {"lose notes",
         [&] {
           fs::remove(dir / work() /
                      any_of<std::string>({"journal", "calibration.json", "work.json", "only-copies.jsonl"}));
         }},
        {"move",
         [&] {
           fs::rename(dir / home, dir / (home + "x"));
           home += "x";
         }},
        {"restore",
         [&] {
           play({"restore", work()});
         }},
        {"compress",
         [&] {
           play({"compress", work(), home + "/site", "--prune"});
         }},
        {"one picture", [&] {
           play({"build", "map.png", home + "/site", "--extent", "300", "--prune"});
         }}};
    const auto [name, act] = any_of(slips);
    history += name + '\n';
    act();
  }

  [[nodiscard]] std::set<std::string> pictures_in(const std::string& folder) const {
    std::set<std::string> found;
    if (!fs::exists(dir / folder)) return found;
    for (const std::string& name : files_in(dir / folder)) {
      if (name.ends_with(".png")) found.insert(fingerprint(load(dir / folder / name)));
    }
    return found;
  }

  void expect_every_picture() {
    std::set<std::string> found = pictures_in(work() + "/masters/0");
    std::ranges::set_intersection(found, shots, std::inserter(ever_mastered, ever_mastered.end()));
    for (const char* folder : {"/shots", "/other"}) found.merge(pictures_in(home + folder));
    const Outcome held = run({"restore", work(), "--list", "--json"});
    for (const Json& master : held.code == 0 ? held.json()["held"] : Json::array())
      found.insert(fingerprint(load(dir / master["file"].get<std::string>())));
    EXPECT_TRUE(std::ranges::includes(found, ever_mastered)) << history;
  }

  std::string source() {
    return home + any_of<std::string>({"/shots", "/shots", "/shots", "/other", "/empty"});
  }
  [[nodiscard]] std::string work() const { return home + "/site.work"; }

  std::mt19937 random{GetParam()};
  std::string home = "project";
  std::string history;
  std::set<std::string> shots;
  std::set<std::string> ever_mastered;
};

TEST_P(Slips, EveryPictureThatHadAMasterIsStillSomewhere) {
  fs::create_directories(dir / home / "empty");
  save(dir / "map.png", texture(96, 96, 7));
  shoot("shots", "eden", 1, 32, 1);
  build(home + "/shots", GetParam() % 2 == 0 ? Arguments{"--delete-screenshots"} : Arguments{},
        home + "/site");
  expect_every_picture();
  ASSERT_EQ(ever_mastered.size(), 9);
  for (int step = 0; step < 40 && !HasFailure(); ++step) {
    slip();
    expect_every_picture();
    run_something();
    expect_every_picture();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, Slips, testing::Range(0U, 6U));

}  // namespace
}  // namespace test
