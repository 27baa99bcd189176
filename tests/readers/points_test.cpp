#include "tests/support/features.hpp"
#include "world/grid_reference.hpp"
#include "world/read/spreadsheet_number.hpp"

namespace test {
namespace {

using namespace nlohmann::literals;
using testing::HasSubstr;

class Points : public WorldTest {
 protected:
  Json from(const std::string& name, const std::string& content,
            const Arguments& options = {"--map", "everon"}) {
    return exported(Arguments{"export", "points", file(name, content)} + options);
  }

  /// `text` is in Latin-1.
  static std::string utf16(const std::string& text, bool big_endian) {
    std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : text) wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return wide;
  }

  Json clean = R"([[4567.25, 890.5], [10049.4, 1542.661]])"_json;
};

TEST_F(Points, EveryFormGivesTheSamePositions) {
  const std::vector<std::pair<std::string, std::string>> forms{
      {"pairs.json", "[[4567.25, 890.5], [10049.4, 1542.661]]"},
      {"engine.json", "[\r\n  [4567.25, 4.004, 890.5],\r\n  [10049.4, 0.09, 1.542661e+03],\r\n]\r\n"},
      {"old.json",
       R"([{"mapLocationType": "SUPPLY_CACHE", "locationXZ": [4567.25, 890.5]}, {"locationXZ": [10049.4, 1542.661],},])"},
      {"old.js", "var supplyLocations = [\n [4567.25, 890.5],\n [10049.4, 1542.661],\n]\n"},
      {"labels.js",
       "// Places\n'use strict';\nvar a = [4567.25, 890.5]; var unused = [1, 2];\nconst b = [10049.4, "
       "1542.661] /* ! */\n"
       "var towns = [{ name: 'A', gameCoords: a }];\nwindow.more = [{ name: \"B\", gameCoords: b },];"},
      {"places.json", R"([{"id": "a", "x": 4567.25, "y": 890.5}, {"X": "10049.4", "Y": "1542.661"}])"},
      {"towns.json",
       R"({"center": [7680, 7680], "dlc": null, "cities": [{"x": 4567.25, "y": 890.5}, {"x": 10049.4, "y": 1542.661}]})"},
      {"nested.json",
       R"({"data": {"items": [{"position": {"x": 4567.25, "y": 3, "z": 890.5}}, {"pos": [10049.4, 3, 1542.661]}]}})"},
      {"a.geojson",
       R"({"type": "FeatureCollection", "bbox": [0, 0, 1, 1], "features": [{"type": "Feature", "properties": null,
                        "geometry": {"type": "MultiPoint", "coordinates": [[4567.25, 890.5, 12], [10049.4, 1542.661]]}}]})"},
      {"plain.csv", "x,z\n4567.25,890.5\n10049.4,1542.661"},
      {"totals.csv",
       "name,x,z\nTotal,4567.25,890.5\nname,x,z\nB,10049.4,1542.661\nTotal,14616.65,2433.161\n"},
      {"bare.txt", "4567.25\t4\t890.5\r10049.4\t0\t1542.661\r"},
      {"german.csv",
       "\xEF\xBB\xBFsep=;\r\nCaches, week "
       "3;;\r\n;;\r\nName;X;Z;\r\nA;4567,25;890,5;\r\n;;\r\nB;10.049,4;1.542,661;\r\n"},
      {"english.csv", "\"Z (m)\", \"X (m)\"\n890.5, \"4,567.25\"\n\n\"1,542.661\", \"10,049.4\"\n"},
      {"french.tsv",
       "Easting\tNorthing\n4\xC2\xA0"
       "567,25\t890,5\n10 049,4\t1542,661\n"},
  };
  for (const auto& [name, content] : forms) EXPECT_EQ(positions(from(name, content)), clean) << name;
}

TEST_F(Points, EveryEncodingGivesTheSameName) {
  const std::string latin = "name,x,z\r\nL\xE9vie,1,2\r\n";
  for (const std::string& content : {std::string("name,x,z\nLévie,1,2"), latin, utf16(latin, false),
                                     utf16(latin, true), utf16(latin, false).substr(2)}) {
    EXPECT_EQ(from("a.csv", content)[0]["properties"]["name"], "Lévie");
  }
  EXPECT_EQ(
      from("a.json", R"([{"name": "\u00e9\ud83d\ude00 \"a\"\nb", "x": 1, "z": 2}])")[0]["properties"]["name"],
      "é😀 \"a\"\nb");
}

TEST_F(Points, KeepTheirFieldsAndGainAGridReference) {
  const Json features = from("old.json", R"([
      {"mapLocationType": "SUPPLY_CACHE", "name": "Barn", "locationXZ": [4567, 890], "height": 4.5, "suppliesAvailable": -1, "tags": {"a": [1]}},
      [-50, 7, 12800]])");
  EXPECT_EQ(features[0]["properties"],
            R"({"kind": "supply-cache", "name": "Barn", "grid": "045 008", "on_map": true, "height": 4.5,
      "mapLocationType": "SUPPLY_CACHE", "suppliesAvailable": -1, "tags": {"a": [1]}})"_json);
  EXPECT_EQ(features[1]["properties"],
            R"({"kind": "supply-cache", "name": "", "grid": "999 128", "on_map": false, "height": 7})"_json);
  EXPECT_EQ(from("again.geojson", read(dir / "out.geojson")), features);
}

TEST_F(Points, NothingIsDroppedOrAlteredInSilence) {
  EXPECT_EQ(
      positions(from(
          "a.json",
          R"({"x": 1, "z": 1, "a": [[3, 4]], "b": [["5", "6"]], "hq": {"x": 7, "z": 8}, "c": [{"lat": 1}]})")),
      "[[3, 4], [5, 6]]"_json);
  warns({"export", "points", "a.json"}, {"passed over \"hq\"", "passed over \"c\""});
  EXPECT_EQ(from("b.json", R"([{"x": 1, "z": 2, "id": 76561198012345678}])")[0]["properties"]["id"],
            "76561198012345678");
  const Json fields = from("c.csv", "x,z,note,note\n1,2,12E3,007\n")[0]["properties"];
  EXPECT_EQ(Json({fields["note"], fields["note 4"]}), Json::array({"12E3", "007"}));
}

TEST_F(Points, TheGameSaysWhichAxisIsUp) {
  const std::string triple = "[[1000, 2000, 3000]]";
  EXPECT_EQ(positions(from("a.json", triple, {"--map", "everon"})), "[[1000, 3000]]"_json);
  EXPECT_EQ(positions(from("a.json", triple, {"--map", "chernarus"})), "[[1000, 2000]]"_json);
  EXPECT_EQ(positions(from("a.json", triple, {"--map", "chernarus", "--up", "y"})), "[[1000, 3000]]"_json);
  warns({"export", "points", "a.json"}, {"ambiguous", "--up"});

  EXPECT_EQ(positions(from("b.json", "[[1000, 7000, 12]]", {"--extent", "9000"})), "[[1000, 7000]]"_json);
  warns({"export", "points", "b.json", "--map", "everon"}, {"b.json", "swapped", "--up z"});
  EXPECT_EQ(run({"export", "points", "b.json", "--map", "chernarus"}).err, "");
  warns({"export", "points", file("c.json", "[[7000, 10], [8000, 20]]"), "--extent", "5120x10240"},
        {"swapped"});
}

TEST_F(Points, ABadFileIsNamedWithItsLine) {
  std::string laughs = "var a0 = [1, 2];\n";
  for (int i = 1; i < 60; ++i)
    laughs += "var a" + std::to_string(i) + " = [a" + std::to_string(i - 1) + ", a" + std::to_string(i - 1) +
              "];\n";
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"a.json", "", "empty"},
      {"a.json", "[\n[1, 2],\n[3, 4", "line 3: the file is cut off"},
      {"a.json", "[\n[1, 2],\n[NaN, 4]]", "line 3: \"NaN\" is not a finite number"},
      {"a.json", "[\n[1e999, 4]]", "line 2: expected a finite number"},
      {"a.json", "[\n[1e300, 4]]", "line 2: 1e+300 is beyond the limit"},
      {"a.json", "[[1, 2],\n[1]]", "line 2: a position must be"},
      {"a.json", "[[1, 2],\n[1, null]]", "line 2: a coordinate must be"},
      {"a.json", "[{\"x\": 1, \"z\": 2},\n{\"name\": \"b\"}]", "line 2: the record has no position"},
      {"a.json", R"({"features": [{"geometry": {"type": "Polygon", "coordinates": []}}]})", "Polygon"},
      {"a.json", R"({"title": "none"})", "no list of points"},
      {"a.json", std::string(1'000'000, '['), "nested deeper"},
      {"a.js", laughs, "repeated more often"},
      {"a.js", "var a = [[1, 2]];\nrequire('fs').rmSync('a.js');", "line 2: \"require\" is code"},
      {"a.csv", "x,z\n1,2\n\n3,nan\n", "line 4: z must be a finite number"},
      {"a.csv", "x,z\n1,2\n3\n", "line 3: z is empty"},
      {"a.csv", "x,z\n1,5,2,5\n", "line 2: the row has 4 cells"},
      {"a.csv", "name,x,z\n\"a\nb\",1,2\n\"c,3", "line 4: a quote is never closed"},
      {"a.csv", "x\tz\n1,234\t5,678\n", "--decimal"},
      {"a.csv", "x;z\n4.500;10.800\n", "--decimal"},
      {"a.json", R"({"good": [[1, 2]], "bad": [[5, 5, 0, 90]]})", "a position must be"},
      {"a.csv", "a,b\n1,2\n", "columns named x and z"},
  };
  for (const auto& [name, content, cause] : cases)
    fails(1, {"export", "points", file(name, content), "-o", "out.json"}, {name + ": ", cause});
  EXPECT_FALSE(fs::exists(dir / "out.json"));
  fails(2, {"export", "points", file("a.json", "[[1, 2]]"), "-o", "./a.json"}, {"is an input"});
}

TEST_F(Points, CsvKeepsNamesAsTextAndReadsBack) {
  const Json features = from(
      "a.json",
      R"([{"name": "=1+1", "x": -5.5, "z": 2, "@b": "-2, \"c\""}, {"name": "+a", "x": 1, "z": 2, "n": -3}])");
  ok({"export", "points", "a.json", "--map", "everon", "-o", "out.csv"});
  EXPECT_EQ(read(dir / "out.csv"),
            "kind,name,x,z,grid,on_map,'@b,n\r\n"
            "place,'=1+1,-5.5,2,999 000,false,\"'-2, \"\"c\"\"\",\r\n"
            "place,'+a,1,2,000 000,true,,-3\r\n");
  EXPECT_EQ(exported({"export", "points", "out.csv", "--map", "everon"}), features);
  EXPECT_EQ(run({"export", "points", "a.json", "--as", "xz"}).json(), "[[-5.5, 2], [1, 2]]"_json);
}

TEST_F(Points, MergeJoinsNearDuplicatesOfOneKind) {
  const Json features =
      from("a.csv", "kind,x,z,amount\na,10,10,\na,13,14,500\nb,10,10,\na,16,18,\n", {"--merge", "5"});
  EXPECT_EQ(positions(features), "[[10, 10], [10, 10], [16, 18]]"_json);
  EXPECT_EQ(each(features, "/properties/amount"), "[500, null, null]"_json);
  EXPECT_EQ(features[0]["properties"]["merged"], 2);
}

TEST_F(Points, CheckGivesEachStraysDistance) {
  file("a.json", "[[2560, 2560], [2560, 0.01], [0, 2560], [5120, 5120]]");
  file("b.csv", "x,z\n5119.99,2560\n-30,5160\n");
  const Outcome outcome = run({"check", "points", "a.json", "b.csv", "--map", "utes", "--json"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.json()["total"], 6);
  EXPECT_EQ(each(outcome.json()["off_map"], "/index"), "[2, 3, 5]"_json);
  EXPECT_EQ(each(outcome.json()["off_map"], "/distance"), "[0, 0, 50]"_json);
  EXPECT_THAT(run({"check", "points", "b.csv", "--map", "utes"}).out,
              HasSubstr("b.csv, line 3: the point at -30,5160 is 50 m off the map"));
  EXPECT_EQ(ok({"check", "points", file("c.json", "[[1, 1]]"), "--map", "utes"}),
            R"({"total": 1, "off_map": []})"_json);
  fails(2, {"check", "points", "a.json"}, {"--map"});
}

TEST_F(Points, ASiteFlagsStraysOrWithStrictRefusesThem) {
  write(dir / "site/map.json",
        R"({"format_version": 1, "layout": "enfusion", "tile_size": 32, "levels": 1, "step": 100,
      "origin": [0, 0], "bounds": [0, 0, 300, 300], "background": "#273132"})");
  const Arguments command{"export", "site", "site", "--points", file("a.json", "[[10, 10], [400, 10]]")};
  fails(3, command + Arguments{"--strict"}, {"1 of 2 points", "100 m off the map"});
  EXPECT_FALSE(fs::exists(dir / "site/index.html"));
  warns(command, {"warning", "1 of 2 points"});
  EXPECT_EQ(each(read_json(dir / "site/overlays/points.geojson")["features"], "/properties/on_map"),
            "[true, false]"_json);
  fails(1,
        command + Arguments{"--overlay",
                            file("b.json",
                                 R"({"features": [{"geometry": {"type": "Point", "coordinates": []}}]})")},
        {"b.json: line 1"});
  ok({"export", "site", "site"});
  EXPECT_FALSE(fs::exists(dir / "site/overlays"));
}

TEST(GridReference, ReadsPaddedUnpaddedAndFinerSquares) {
  using tilewright::WorldPoint;
  for (const char* text : {"045 008", "45 8", "045008"})
    EXPECT_EQ(tilewright::parse_grid_reference(text, {}), (WorldPoint{{4550}, {850}})) << text;
  EXPECT_EQ(tilewright::parse_grid_reference("0456 0089", {}), (WorldPoint{{4565}, {895}}));
  EXPECT_EQ(tilewright::parse_grid_reference("999 000", {}), (WorldPoint{{-50}, {50}}));
  for (const char* text : {"", "458", "4500 108", "a b", "-1 5", "1 2 3"})
    EXPECT_FALSE(tilewright::parse_grid_reference(text, {})) << text;
}

TEST(SpreadsheetNumber, NeverGuesses) {
  using enum tilewright::DecimalMark;
  using tilewright::parse_spreadsheet_number;
  EXPECT_EQ(parse_spreadsheet_number("1,234", comma), 1.234);
  EXPECT_EQ(parse_spreadsheet_number("1,234", point), 1234);
  EXPECT_EQ(parse_spreadsheet_number("1.234", comma), 1234);
  EXPECT_EQ(parse_spreadsheet_number("0.234", comma), 0.234);
  EXPECT_EQ(parse_spreadsheet_number("\xE2\x88\x92"
                                     "1'234'567.5",
                                     {}),
            -1234567.5);
  EXPECT_EQ(parse_spreadsheet_number("1,5E+03", {}), 1500);
  for (const char* cell : {"1,234", "1,2,3", "12 34", "1.2.3", "inf", "", "-"})
    EXPECT_FALSE(parse_spreadsheet_number(cell, {})) << cell;
}

}  // namespace
}  // namespace test
