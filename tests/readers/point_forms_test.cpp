#include "tests/support/features.hpp"

namespace test {
namespace {

using namespace nlohmann::literals;

class PointForms : public WorldTest {
 protected:
  Json from(const std::string& name, const std::string& content,
            const Arguments& options = {"--map", "everon"}) {
    return exported(Arguments{"export", "points", file(name, content)} + options);
  }
};

TEST_F(PointForms, EachGivesTheSameNamesAndPositions) {
  const std::vector<std::pair<std::string, std::string>> forms{
      {"wkt.csv", "WKT,name\n\"POINT (12.5 340)\",Barn\npoint z(56 78 9),Pier\n"},
      {"wkt.csv",
       "Location\n\nname\tthe_geom\nBarn\tSRID=0;POINT M (12.5 340 1)\nPier\tMULTIPOINT ((56 78))\n"},
      {"cell.csv", "name,position\nBarn,\"[12.5,3,340]\"\nPier,\"56, 78\"\n"},
      {"cell.csv", "name;Pos\nBarn;12,5 340\nPier;<56, 1, 78>\n"},
      {"text.json",
       R"js([{"name": "Barn", "pos": "12.5 3 340"}, {"name": "Pier", "wkt": "POINT(56 78)"}])js"},
      {"keyed.json", R"({"v": 2, "sets": {"a": {"markers": {"m1": {"label": "Barn", "x": 12.5, "z": 340}}},
                                          "b": {"markers": {"Pier": {"position": {"x": 56, "y": 1, "z": 78}}}}}})"},
      {"keyed.json",
       R"({"view": {"size": [512, 512], "zoom": 1}, "places": {"Barn": [12.5, 340], "Pier": [56, 78]}})"},
      {"pairs.json", R"([["Barn", [12.5, 3, 340]], [[56, 78], "Pier", true]])"},
      {"rows.json", R"([["Barn", 12.5, 340], ["Pier", 56, 1, 78]])"},
      {"inner.json", R"([{"name": "Barn", "at": {"x": 12.5, "z": 340}}, {"Pier": {"pos": ["56", "78"]}}])"},
      {"call.js", R"js(Maps.a = {crs: new L.Crs(1 / 2, (3), ")"), center: [5, 5],
                       cities: [{name: "Barn", x: 12.5, y: 340}, {name: "Pier", x: 56, y: 78}]};)js"},
      {"a.xml",
       R"(<a><b name="Barn"><pos x="12.5" z="340"/></b><!-- ---- --><c name="Pier" pos="56 1 78"/></a>)"},
  };
  for (const auto& [name, content] : forms) {
    const Json features = from(name, content);
    EXPECT_EQ(positions(features), "[[12.5, 340], [56, 78]]"_json) << content;
    EXPECT_EQ(each(features, "/properties/name"), R"(["Barn", "Pier"])"_json) << content;
  }
}

TEST_F(PointForms, ARowOfUnitsIsSkippedUnlessTheyWouldNeedConverting) {
  for (const std::string units : {",m,m,s", "-,[m],(M),-"}) {
    const std::string table = "name,x,z,t\n" + units + "\nBarn,12,340,0\n";
    EXPECT_EQ(positions(from("a.csv", table)), "[[12, 340]]"_json) << units;
  }
  warns({"export", "points", "a.csv"}, {"a row of units"});
  for (const std::string units : {",km,km,s", ",m,m,ms"})
    fails(1, {"export", "points", file("a.csv", "name,x,z,t\n" + units + "\nBarn,12,340,0\n")}, {"line 2"});
}

TEST_F(PointForms, AQuoteThatIsTypedWithinACellLosesNoRow) {
  const Json points = from("a.csv", "name,x,z\n\"Old\" mill,1,2\n\"Pier\",3,4\n5\" gun,5,6\nThe \"Inn\",7,8");
  EXPECT_EQ(each(points, "/properties/name"), Json::array({"Old mill", "Pier", "5\" gun", "The \"Inn\""}));
}

TEST_F(PointForms, WktPutsTheHeightLastAndACellFollowsTheGame) {
  const Json wkt = from("a.wkt", "POINT Z (1 2 3)\nPOINT M (1 2 3)\nMULTIPOINT ZM (1 2 3 4, 5 6 7 8)\n");
  EXPECT_EQ(positions(wkt), "[[1, 2], [1, 2], [1, 2], [5, 6]]"_json);
  EXPECT_EQ(each(wkt, "/properties/height"), "[3, null, 3, 7]"_json);
  EXPECT_EQ(positions(from("a.csv", "pos\n1 2 3\n")), "[[1, 3]]"_json);
  EXPECT_EQ(positions(from("a.csv", "pos\n1 2 3\n", {"--map", "altis"})), "[[1, 2]]"_json);
  EXPECT_EQ(from("c.csv", "WKT;radius\nPOINT (1 2);62,500\n")[0]["properties"]["radius"], 62.5);
  const Json both = from("b.csv", "x,z,location\n1,2,3 4\n");
  EXPECT_EQ(positions(both), "[[1, 2]]"_json);
  EXPECT_EQ(both[0]["properties"]["location"], "3 4");
}

TEST_F(PointForms, DayZsFilesHaveYUpOnAnyMapAndGiveRadii) {
  const std::vector<std::pair<std::string, Json>> files{
      {R"(<?xml version="1.0"?><map><group name="Land_Hut" pos="700 20 900" a="-4.5"/></map>)",
       R"({"kind": "building", "name": "Land_Hut", "height": 20, "a": -4.5})"_json},
      {R"(<eventposdef><event name="Wreck"><pos x="700" z="900" y="20"/></event><event name="None"/></eventposdef>)",
       R"({"kind": "event", "name": "Wreck", "height": 20})"_json},
      {R"(<playerspawnpoints><hop><bubbles><group name="A &amp; B"><pos x="700" z="900"/></group></bubbles></hop>
          </playerspawnpoints>)",
       R"({"kind": "player-spawn", "name": "A & B", "mode": "hop"})"_json},
      {R"(<territory-type><territory color="12"><zone name="Den" x="700" z="900" r="62.5"/></territory></territory-type>)",
       R"({"kind": "territory", "name": "Den", "color": 12, "radius": 62.5})"_json},
      {R"({"Areas": [{"AreaName": "Ship", "Type": "ContaminatedArea_Static", "Data": {"Pos": [700, 0, 900]}}]})",
       R"({"kind": "contaminated-area", "name": "Ship", "height": 0, "AreaName": "Ship", "Type": "ContaminatedArea_Static"})"_json},
      {R"({"Areas": [{"AreaName": "Pit", "Type": "Gas_Static", "Data": {"Pos": [700, 0, 900], "Radius": 80}}]})",
       R"({"kind": "gas-static", "name": "Pit", "height": 0, "AreaName": "Pit", "Type": "Gas_Static", "radius": 80})"_json}};
  for (const auto& [content, expected] : files) {
    Json features = from("mission", content, {"--map", "chernarus"});
    EXPECT_EQ(positions(features), "[[700, 900]]"_json) << content;
    for (const char* derived : {"grid", "on_map"}) features[0]["properties"].erase(derived);
    EXPECT_EQ(features[0]["properties"], expected);
  }
}

TEST_F(PointForms, WhatIsSkippedGetsAWarning) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"a.csv", "WKT,n\nPOINT (1 2),a\n\"LINESTRING (1 2, 3 4)\",b\n", "line 3: passed over a LINESTRING"},
      {"a.csv", "WKT,n\nPOINT (1 2),a\n,b\n", "line 3: passed over a row without a geometry"},
      {"a.js", "var a = [[1, 2]];\nvar b = load('more');", "line 2: passed over a call of \"load\""},
      {"a.json", R"({"a": [[1, 2]], "view": {"size": [5, 5], "shift": [1, 1]}})", "passed over \"size\""},
      {"a.xml", "<map>\n<group pos=\"1 0 2\"/>\n<group name=\"b\"/></map>", "line 3: passed over a <group>"}};
  for (const auto& [name, content, warning] : cases) {
    EXPECT_EQ(positions(from(name, content)), "[[1, 2]]"_json) << content;
    warns({"export", "points", name}, {warning});
  }
}

TEST_F(PointForms, ABadFileIsNamedWithItsLine) {
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "<a>";
  for (int i = 0; i < 100'000; ++i) deep += "</a>";
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"a.xml", "<map>\n<group pos=\"1 0 2\"/>\n<group po", "line 3: the XML is cut off"},
      {"a.xml", "<a>\n<b></c>\n<d/></a>", "line 2: the XML is not well formed"},
      {"a.xml", "<a>\n<pos x=\"1,5\" z=\"2\"/></a>", "line 2: x must be a finite number"},
      {"a.xml", "<a>\r<pos z=\"2\"/></a>", "line 2: the record has no position"},
      {"a.xml", "<a>\n<b pos=\"1 2 3 4\"/></a>", "line 2: pos must be two or three numbers"},
      {"a.xml", "<types><type name=\"a\"/></types>", "no element has a position"},
      {"a.xml", "<prototype><group><point pos=\"1 0 2\"/></group></prototype>", "not on the map"},
      {"a.xml", deep, "nested deeper than the limit of 64"},
      {"a.csv", "name,wkt\na,POINT (1 2)\nb,POINT (1 nan)\n", "line 3: wkt must be"},
      {"a.csv", "name,wkt\na,POINT (1e300 2)\n", "beyond the limit"},
      {"a.csv", "name;pos\na;1,250 2,500\n", "--decimal"},
      {"a.csv", "name;pos\na;100,5, 200\n", "--decimal"},
      {"a.csv", "name,location\na,045 008\n", "line 2: location must be"},
      {"a.json", "[[1, 2, 3],\n[\"NaN\", 2, 3]]", "line 2: a coordinate must be"},
      {"a.js", "var a = {center: [5, 5], cities: []};", "no list of points"},
      {"a.js", "var a = [f(1, 2];", "cut off"}};
  for (const auto& [name, content, cause] : cases)
    fails(1, {"export", "points", file(name, content)}, {name + ": ", cause});
  EXPECT_EQ(positions(from("a.csv", "name;pos\na;1,250 2,500\n", {"--decimal", "comma"})),
            "[[1.25, 2.5]]"_json);
}

class TrackIds : public WorldTest {
 protected:
  Outcome check(const std::string& table) {
    return run({"check", "track", file("a.csv", table), "--map", "everon", "--json"});
  }
};

TEST_F(TrackIds, MayBeCalledPlayerNameOrUnit) {
  for (const std::string column : {"id", "Player", "name", "UNIT"}) {
    const Outcome outcome = check(column + ",t,x,z\nIda,0,-9,50\nJo,0,9,50\nIda,60,-9,50\nJo,60,9,50\n");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(each(outcome.json()["tracks"], "/id"), Json::array({"Ida", "Jo"})) << column;
    EXPECT_EQ(each(outcome.json()["tracks"], "/killed"), "[true, false]"_json) << column;
  }
}

TEST_F(TrackIds, TheNamesOfWaypointsAreNone) {
  const Outcome outcome = check("name,t,x,z\nStart,0,-9,50\nEnd,60,-9,50\n");
  EXPECT_EQ(each(outcome.json()["tracks"], "/killed"), "[true]"_json);
  EXPECT_THAT(outcome.err, testing::HasSubstr("labels of one track"));
}

TEST_F(TrackIds, ThoseInDoubtGetAWarning) {
  EXPECT_THAT(check("who,t,x,z\nIda,5,1,2\nJo,5,3,4\n").err,
              testing::HasSubstr("a.csv: the track has two positions at the same t, 5: 1,2 and 3,4"));
  EXPECT_THAT(check("id,t,x,z\nЖеня,0,1,2\nженя,5,1,2\n").err, testing::HasSubstr("differ only in case"));
  EXPECT_THAT(check("id,t,x,z\nIda,0,1,2\n,5,1,2\n").err, testing::HasSubstr("1 row without a value for id"));
  EXPECT_THAT(check("id,t,x,z\nZo\u00e9,0,1,2\nZoe\u0301.,5,1,2\n").err, testing::HasSubstr("two tracks"));
  EXPECT_EQ(check("t,x,z\n5,1,2\n5,1,2\n").err, "");
}

}  // namespace
}  // namespace test
