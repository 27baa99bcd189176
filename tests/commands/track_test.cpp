#include <fmt/core.h>

#include "tests/support/features.hpp"

namespace test {
namespace {

using namespace nlohmann::literals;

class Tracks : public WorldTest {
 protected:
  /// Such as "warning 15, killed 66, exit 3".
  std::string replay(const std::string& table, const Arguments& options) {
    last = run(Arguments{"check", "track", file("track.csv", table), "--json"} + options);
    std::string events;
    for (const Json& event : last.json()["events"].get<std::vector<Json>>()) {
      events += fmt::format("{}{} {}, ", event["id"].get<std::string>(), event["event"].get<std::string>(),
                            event["t"].get<double>());
    }
    return fmt::format("{}exit {}", events, last.code);
  }

  std::string on_map(const std::string& table) { return replay(table, {"--extent", "1000"}); }
  std::string in_zone(const std::string& table, const Arguments& more = {}) {
    return replay(
        table,
        Arguments{"--zones", file("zone.json",
                                  R"({"vertices": [[0, 0, 0], [100, 0, 0], [100, 100, 0], [0, 100, 0]]})")} +
            more);
  }

  Outcome last;
};

TEST_F(Tracks, TheKillComes51SecondsAfterThePollThatSawTheExit) {
  EXPECT_EQ(on_map("t,x,z\n0,5,5\n11,-5,5\n300,-5,5\n"), "warning 15, killed 66, exit 3");
  EXPECT_EQ(on_map("t,x,z\n2.1,5,5\n12.1,0,5\n300,0,5\n"), "warning 12.1, killed 63.1, exit 3");
  EXPECT_EQ(on_map("t,x,z\n0,-5,5\n50.9,-5,5\n"), "warning 0, exit 0");
  EXPECT_EQ(on_map("t,x,z\n0,-5,5\n51,5,5\n"), "warning 0, returned 51, exit 0");
  EXPECT_EQ(on_map("t,x,z\n0,-5,5\n51.1,5,5\n"), "warning 0, killed 51, exit 3");
  EXPECT_EQ(on_map("t,x,z\n0,5,5\n9e9,-5,5\n"), "warning 9000000000, exit 0");
}

TEST_F(Tracks, AnExitBetweenPollsIsNotSeenNorAReturnBetweenTicks) {
  EXPECT_EQ(on_map("t,x,z\n0,5,5\n5.5,-5,5\n10,5,5\n99,5,5\n"), "exit 0");
  EXPECT_EQ(on_map("t,x,z\n0,-5,5\n7.2,5,5\n7.8,-5,5\n99,-5,5\n"), "warning 0, killed 51, exit 3");
}

TEST_F(Tracks, EachReturnStartsANewCount) {
  EXPECT_EQ(on_map("t,x,z\n0,-5,5\n40.5,5,5\n42,-5,5\n200,-5,5\n"),
            "warning 0, returned 41, warning 45, killed 96, exit 3");
  EXPECT_EQ(on_map("t,x,z\n0,-5,5\n70,-6,5\n100,5,5\n101,-5,5\n110,-5,5\n"),
            "warning 0, killed 51, warning 105, exit 3");
}

TEST_F(Tracks, NoCountStartsWhileDeadOrRespawning) {
  EXPECT_EQ(on_map("t,x,z,alive\n0,-5,5,0\n99,-5,5,false\n"), "exit 0");
  EXPECT_EQ(on_map("T;X;Z;Respawning\n0;-5;5;yes\n21,5;-5;5;no\n99;-5;5;\n"),
            "warning 25, killed 76, exit 3");
  EXPECT_EQ(on_map("t,x,z,respawning\n0,-5,5,0\n12,-5,5,1\n99,-5,5,1\n"), "warning 0, exit 0");
}

TEST_F(Tracks, DeathDuringTheCountStillDestroysTheVehicle) {
  EXPECT_EQ(on_map("t,x,z,alive\n0,-5,5,1\n11.5,-5,5,0\n99,-5,5,0\n"), "warning 0, killed 12, exit 3");
  EXPECT_EQ(replay("t,x,z,alive\n0,-5,5,1\n11.2,-5,5,0\n99,-5,5,0\n", {"--extent", "1000", "--poll", "0.5"}),
            "warning 0, exit 0")
      << "unless the watcher ends the count first";
}

TEST_F(Tracks, EachIdHasItsOwnCount) {
  EXPECT_EQ(on_map("id,t,x,z\na,0,-5,5\nb,1,5,5\nb,2,-5,5\nb,20,5,5\na,60,-5,5\n"),
            "awarning 0, bwarning 6, breturned 20, akilled 51, exit 3");
}

TEST_F(Tracks, ACornerOutsideCostsTenPointsEveryThreeSeconds) {
  // At x = 98.5 a vehicle of 4 by 2 m fits facing north, and sticks out facing east.
  EXPECT_EQ(
      in_zone("t,x,z,heading\n0,98.5,50,0\n10,98.5,50,90\n17,98.5,50,180\n18,98.5,50,90\n19.5,50,50,0\n"),
      "penalty 10, penalty 13, penalty 16, penalty 19, exit 0");
  EXPECT_EQ(last.json()["points"], 40);
  EXPECT_EQ(last.json()["tracks"][0]["disqualified"], false);
  EXPECT_EQ(in_zone("t,x,z,heading\n0,98.5,50,0\n", {"--vehicle-width", "3.2"}), "penalty 0, exit 0");
  EXPECT_EQ(in_zone("t,x,y,z\n0,50,60,-1\n1,50,70,-2\n"), "exit 0") << "a BeamNG track has z up";
  EXPECT_EQ(in_zone("t,x,z\n0,99.9,50\n20,99.9,50\n"), "exit 0");
}

TEST_F(Tracks, DnfComesOnceTenMetresFromWhereTheLastCornerLeft) {
  // All four are out at t = 2, with the front left at (105, 51). At t = 4 the front right is sqrt(9.9^2 +
  // 2^2) from it.
  EXPECT_EQ(
      in_zone(
          "t,x,z,heading\n0,90,50,90\n1,99,50,90\n2,103,50,90\n3,112.7,50,90\n4,112.9,50,90\n30,200,50,90\n"),
      "penalty 1, dnf 4, exit 3");
  EXPECT_EQ(last.json()["points"], 60);
  EXPECT_EQ(last.json()["tracks"][0]["disqualified"], true);
  EXPECT_EQ(in_zone("t,x,z\n0,101,10\n1,101,20\n"), "penalty 0, dnf 1, exit 3")
      << "it counts from the exit point, not from the edge";
  EXPECT_EQ(in_zone("t,x,z\n0,101,10\n1,99,15\n2,101,20\n2.5,101,29\n"), "penalty 0, exit 0")
      << "a return forgets the exit point";
}

TEST_F(Tracks, CanBeWrittenAsAnOverlay) {
  const Json features =
      exported({"check", "track", file("a.csv", "t,x,z\n0,-5,5\n3,5,6\n"), "--extent", "100"});
  EXPECT_EQ(positions(of_kind(features, "track")), "[[[-5, 5], [5, 6]]]"_json);
  EXPECT_EQ(positions(of_kind(features, "event")), "[[-5, 5], [5, 6]]"_json);
}

TEST_F(Tracks, ABadRowIsNamed) {
  for (const auto& [table, cause] : {std::pair{"x,z\n1,2\n", "line 2: the row has no t"},
                                     {"t,x,z\n0,1,2\nnan,1,2\n", "line 3: t must be"},
                                     {"t,x,z,alive\n0,1,2,maybe\n", "line 2: alive must be"},
                                     {"t,x,z\n", "no rows"}}) {
    fails(1, {"check", "track", file("bad.csv", table), "--map", "utes"}, {"bad.csv", cause});
  }
}

}  // namespace
}  // namespace test
