#include <set>

#include "tests/support/features.hpp"

namespace test {
namespace {

using namespace nlohmann::literals;

class Boundary : public WorldTest {
 protected:
  Json boundary(const Arguments& options) { return exported(Arguments{"export", "boundary"} + options); }

  /// The indices of the points that are not inside.
  Json outside(const std::string& zones, const std::string& points) {
    return each(run({"check", "points", file("points.json", points), "--zones", zones, "--up", "z", "--json"})
                    .json()["off_map"],
                "/index");
  }

  std::map<std::string, int> sides(int towns, const Arguments& options) {
    Json list = Json::array();
    for (int i = 0; i < towns; ++i) list.push_back({100 + i, 100});
    std::map<std::string, int> counts;
    for (const Json& town :
         of_kind(boundary(Arguments{"--towns", file("towns.json", list.dump())} + options), "town"))
      ++counts[town["properties"]["side"]];
    return counts;
  }
};

TEST_F(Boundary, HasTheSquareTheParadropCornersAndTheTownArea) {
  const Json features = boundary({"--map", "chernarus"});
  EXPECT_EQ(positions(of_kind(features, "boundary")),
            "[[[[0, 0], [15360, 0], [15360, 15360], [0, 15360], [0, 0]]]]"_json);
  const Json drops = of_kind(features, "paradrop");
  EXPECT_EQ(each(drops, "/properties/heading"), "[45, 145, 225, 315]"_json);
  EXPECT_EQ(each(drops, "/geometry/coordinates/0/0"),
            "[[0, 0], [0, 15160], [15160, 15160], [15160, 0]]"_json);
  EXPECT_EQ(drops[0]["geometry"]["coordinates"][0][2], "[200, 200]"_json);
  EXPECT_EQ(Json({drops[0]["properties"]["altitude_min"], drops[0]["properties"]["altitude_max"]}),
            "[400, 600]"_json);
  const Json circle = of_kind(features, "town-area")[0];
  for (const Json& corner : circle["geometry"]["coordinates"][0]) {
    EXPECT_NEAR(std::hypot(corner[0].get<double>() - 7679.9, corner[1].get<double>() - 7679.9), 3072, 0.002);
  }
}

TEST_F(Boundary, FollowsTheBehaviourMatrix) {
  file("track.csv", "t,x,z\n0,-10,10\n100,-10,10\n");
  const auto countdown = [&](const Arguments& options) {
    return run(Arguments{"check", "track", "track.csv"} + options).code;
  };
  EXPECT_EQ(countdown({"--map", "utes"}), 3);
  EXPECT_EQ(countdown({"--map", "utes", "--no-enforce"}), 0);
  EXPECT_EQ(countdown({"--map", "atlantis", "--allow-unknown"}), 0);

  const Json off = boundary({"--map", "utes", "--no-enforce"});
  EXPECT_EQ(of_kind(off, "boundary")[0]["properties"]["enforced"], false);
  EXPECT_EQ(positions(off), positions(boundary({"--map", "utes"})));

  fails(1, {"export", "boundary", "--map", "atlantis"}, {"atlantis", "--maps"});
  warns({"export", "boundary", "--map", "atlantis", "--allow-unknown"}, {"warning", "enforcement is off"});
  const Json unknown = boundary({"--map", "atlantis", "--allow-unknown"});
  EXPECT_EQ(each(unknown, "/properties/heading"), "[45, 315]"_json);
  EXPECT_EQ(each(unknown, "/geometry/coordinates/0/0"), "[[0, 0], [15000, 0]]"_json);
}

TEST_F(Boundary, MarkersAreSpacedByEdgeAndFaceAlongIt) {
  // The edges are 12, 4 and 12.6 m on the map, but the climb makes the second 16.5 and the third 20.4.
  file(
      "a.boundary.json",
      R"({"name": "Trail", "vertices": [[0, 0, 0], [12, 0, 0], [12, 4, 16],], "customFields": {"tags": {}}})");
  const Json markers = of_kind(boundary({"--zones", "a.boundary.json"}), "marker");
  EXPECT_EQ(positions(markers),
            "[[0, 0], [6, 0], [12, 0], [12, 1.333], [12, 2.667], [12, 4], [9, 3], [6, 2], [3, 1]]"_json);
  EXPECT_EQ(each(markers, "/properties/heading"),
            "[90, 90, 0, 0, 0, 251.565, 251.565, 251.565, 251.565]"_json);
  EXPECT_EQ(markers[7]["properties"]["height"], 8);
  EXPECT_EQ(of_kind(boundary({"--zones", "a.boundary.json", "--marker-spacing", "100"}), "marker").size(), 3);
}

TEST_F(Boundary, MarkersStandOnTheTerrainAndNotOnSteepGround) {
  // Level to x = 10, then 56 degrees to x = 30, then 63 degrees.
  std::string grid =
      "NCOLS 6\r\nnrows 2\r\nxllcenter 0\r\nyllcenter 0\r\ncellsize 10\r\nNODATA_value -9999\r\n";
  for (int row = 0; row < 2; ++row) grid += "2 2 17 32 52 72\r\n";
  file("zone.json", R"({"type": "Polygon", "coordinates": [[[5, 5], [45, 5], [25, 6], [5, 5]]]})");
  const Json markers =
      of_kind(boundary({"--zones", "zone.json", "--marker-spacing", "10", "--heights", file("a.asc", grid)}),
              "marker");
  EXPECT_EQ(each(markers, "/geometry/coordinates/0"), "[5, 15, 25, 25, 15]"_json);
  EXPECT_EQ(each(markers, "/properties/height"), "[2, 9.5, 24.5, 24.5, 9.5]"_json);
}

TEST_F(Boundary, HeightsComeFromAGridOrAPngEitherWayUp) {
  const auto height = [&](const Arguments& options) {
    return ok(Arguments{"query", "place", "--from", "25,75", "--method", "safe", "--extent", "100",
                        "--max-slope", "90"} +
              options)["features"][0]["properties"]["height"];
  };
  file("a.asc", "ncols 2\nnrows 2\nxllcorner 200000\nyllcorner 0\ncellsize 50\n10,5 20\n30 40\n");
  EXPECT_EQ(height({"--heights", "a.asc"}), 10.5);
  EXPECT_EQ(height({"--heights", "a.asc", "--flip-heights"}), 30);

  file("a.raw", "\x1A\x04\xD0\x07\xB8\x0B\xA0\x0F");  // 1050, 2000, 3000, 4000.
  ASSERT_EQ(Process(dir.path, {"vips", "rawload", "a.raw", "a.png[bitdepth=16]", "2", "2", "1", "--format",
                               "ushort", "--interpretation", "grey16"})
                .wait()
                .code,
            0);
  EXPECT_EQ(height({"--heights", "a.png", "--height-scale", "0.01"}), 10.5);
  EXPECT_EQ(
      height({"--heights", "a.png", "--height-scale", "0.01", "--height-offset", "-5", "--flip-heights"}),
      25);
  fails(2, {"export", "boundary", "--extent", "100", "--heights", "a.png"}, {"--height-scale"});

  const std::string header = "xllcorner 0\nyllcorner 0\ncellsize 1\n";
  for (const auto& [content, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "empty"},
           {"ncols 2\nnrows 2\n" + header + "1 2\n3", "line 7: the file is cut off"},
           {"ncols 1e9\nnrows 2\n" + header, "ncols"},
           {"ncols 1\nnrows 1\n" + header + "1e30", "limit"},
           {"ncols 1\nnrows 1\n" + header + "1 2", "more heights"}}) {
    fails(1, {"export", "boundary", "--extent", "100", "--heights", file("bad.asc", content)},
          {"bad.asc", cause});
  }
}

TEST_F(Boundary, ZonesMayBeConcaveAndHaveHolesAndPlanes) {
  file("holed.geojson",
       R"({"type": "Feature", "properties": {"name": "U"}, "geometry": {"type": "Polygon", "coordinates": [
      [[0, 0], [0, 30], [10, 30], [10, 10], [20, 10], [20, 30], [30, 30], [30, 0], [0, 0]], [[2, 2], [8, 2], [8, 8], [2, 8], [2, 2]]]}})");
  // The last three are level with vertices, where a careless ray miscounts.
  EXPECT_EQ(outside("holed.geojson", "[[5, 20], [15, 20], [5, 5], [0, 5], [5, 10], [-5, 30], [1, 8]]"),
            "[1, 2, 3, 5]"_json);

  file("a.sites.json", R"({"locations": {}, "zones": [
      {"name": "Low", "vertices": [[0, 0, 0], [10, 0, 0], [10, 10, 0], [0, 10, 0]],
       "top": {"active": true, "pos": [0, 0, 5], "normal": [0, 0, 1]}, "bot": {"active": false, "pos": [0, 0, -1], "normal": [0, 0, -1]}},
      {"name": "Next", "vertices": [[10, 0, 0], [20, 0, 0], [20, 10, 0], [10, 10, 0]]}]})");
  const std::string points = "[[5, 5, 5], [5, 5, 6], [5, 5, -9], [5, 5], [10, 5, 0], [10, 10, 0]]";
  EXPECT_EQ(outside("a.sites.json", points), "[1, 5]"_json);
  EXPECT_EQ(each(of_kind(boundary({"--zones", "a.sites.json", "--map", "utes"}), "zone"), "/properties/name"),
            R"(["Low", "Next"])"_json);
  EXPECT_EQ(outside("out.geojson", points), "[1, 5]"_json) << "the overlay reads back as the same zones";
  fails(1, {"export", "boundary", "--zones", "a.sites.json", "--zone", "nxt"}, {"\"Next\""});
}

TEST_F(Boundary, AZoneThatCrossesItselfOrIsTooSmallIsReported) {
  warns({"export", "boundary", "--zones",
         file("a.json", R"({"name": "Bow", "vertices": [[0, 0], [10, 10], [10, 0], [0, 10]]})")},
        {"a.json", "\"Bow\" crosses itself at 5,5"});
  fails(1, {"export", "boundary", "--zones", file("b.json", "{\"vertices\":\n[[0, 0], [1, 1], [0, 0]]}")},
        {"b.json: line 2", "three"});
  fails(1, {"export", "boundary", "--zones", file("c.json", R"({"vertices": [[0, 0], [9e7, 0], [0, 9e7]]})")},
        {"limit", "--marker-spacing"});
}

TEST_F(Boundary, TownsAreSharedInTheMissionsProportions) {
  using Counts = std::map<std::string, int>;
  for (const Arguments& map : {Arguments{"--map", "chernarus"}, {"--map", "atlantis", "--allow-unknown"}}) {
    EXPECT_EQ(sides(10, map), (Counts{{"resistance", 5}, {"west", 3}, {"east", 2}}));
    EXPECT_EQ(sides(11, map), (Counts{{"resistance", 6}, {"west", 3}, {"east", 2}}));
    EXPECT_EQ(sides(40, map), (Counts{{"resistance", 20}, {"west", 10}, {"east", 10}}));
  }
}

TEST_F(Boundary, ResistanceTakesTheCentralTownsInListOrder) {
  // The circle has a radius of 200. The last town is the most central, but the quota is full by then.
  file("towns.json", "[[10, 10], [690, 500], [705, 500], [500, 310], [600, 600], [500, 500]]");
  const auto shared = [&](int seed) {
    return each(
        of_kind(boundary({"--extent", "1000", "--towns", "towns.json", "--seed", std::to_string(seed)}),
                "town"),
        "/properties/side");
  };
  std::set<Json> outcomes;
  for (int seed = 0; seed < 8; ++seed) {
    const Json side = shared(seed);
    for (int town = 0; town < 6; ++town)
      EXPECT_EQ(side[town] == "resistance", town == 1 || town == 3 || town == 4);
    outcomes.insert(side);
  }
  EXPECT_GT(outcomes.size(), 1);
  EXPECT_EQ(shared(5), shared(5));
}

}  // namespace
}  // namespace test
