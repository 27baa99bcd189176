#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using CommandLine = ProgramTest;

TEST_F(CommandLine, TheVersionHasThreeNumbers) {
  EXPECT_THAT(run({"--version"}).out,
              HasMatch(R"(^tilewright \d+\.\d+\.\d+ \(commit ([0-9a-f]{7}|unknown)\)\n$)"));
}

TEST_F(CommandLine, WrongUsageExits2WithAHint) {
  fails(2, {}, {"a command is needed"});
  fails(2, {"export"}, {"a command is needed", "site"});
  fails(2, {"biuld", "a", "b"}, {"did you mean build?"});
  fails(2, {"build", "a"}, {"SITE", "tilewright build --help"});
  fails(2, {"build", "a", "b", "c"}, {"\"c\""});
  fails(2, {"build", "a", "b", "--qualty", "3"}, {"did you mean --quality?"});
  fails(2, {"build", "a", "b", "--work", "b/"}, {"different folders"});
  for (const Arguments& bad : {Arguments{"--quality", "101"},
                               {"--pitch", "nan"},
                               {"--pitch", "-5"},
                               {"--jobs", "0"},
                               {"--format", "gif"},
                               {"--extent", "1x2x3"},
                               {"--region", "5,5,1,1"},
                               {"--background", "#12345g"},
                               {"--origin", "1e99,0"},
                               {"--levels", "2.5"}}) {
    fails(2, Arguments{"build", "a", "b"} + bad, {bad[0] + " takes", bad[1]});
  }
}

TEST_F(CommandLine, ResultsGoToStandardOutputAndProgressToStandardError) {
  FlatCapture{}.save_to(dir / "shots");
  const Outcome outcome = run({"build", "shots", "site/", "--pitch", "32"});
  EXPECT_THAT(outcome.out, testing::EndsWith("Open site/index.html\n"));
  EXPECT_THAT(outcome.err, HasMatch("^Making tiles: 9/9, [0-9]+/s, 0:00 left\n$"));
  EXPECT_TRUE(fs::exists(dir / "site.work/work.json"));
  EXPECT_EQ(
      run({"--quiet", "--jobs", "2", "build", "shots", "site", "--pitch", "32", "--json"}).json()["written"],
      0);
}

TEST_F(CommandLine, AConfigFileGivesDefaultsThatFlagsAndSectionsBeat) {
  FlatCapture{}.save_to(dir / "shots");
  write(dir / "tilewright.toml",
        "\xEF\xBB\xBFpitch = 32  # measured\r\nbackground = \"#102030\"\r\nformat = 'webp'\r\nlayout = "
        "'xyz'\r\nextent = [300, 200]\r\n"
        "tile_size = 16\r\none-shot = true\r\nforce = false\r\n[build]\r\nlayout = "
        "'enfusion'\r\n[export.site]\r\ntitle = 'Other'\r\n");
  ok({"build", "shots", "site", "--config", "tilewright.toml", "--format", "png"});
  ok({"build", "shots", "flags", "--pitch", "32", "--background", "#102030", "--format", "png", "--layout",
      "enfusion", "--extent", "300x200", "--tile-size", "16"});
  EXPECT_THAT(differences(dir / "site", dir / "flags"), IsEmpty());
  EXPECT_FALSE(fs::exists(dir / "site.work"));
}

TEST_F(CommandLine, AConfigFileMayGiveARequiredOption) {
  write(dir / "tilewright.toml", "from = [100, 200]\ndistance = 50\nbearing = 90");
  EXPECT_EQ(ok({"query", "offset", "--config", "tilewright.toml"})["features"][0]["geometry"]["coordinates"],
            Json({150, 200}));
}

TEST_F(CommandLine, AProjectsJpegHoldsUnlessALayerAsksForTransparency) {
  save(dir / "half.png", cv::Mat4b(64, 64, cv::Vec4b(200, 0, 0, 100)));
  write(dir / "tilewright.toml",
        "extent = 64\nformat = 'jpg'\n"
        "[layer.solid]\nsource = 'half.png'\ntransparent = false\n"
        "[layer.clear]\nsource = 'half.png'\ntransparent = true\n");
  ok({"build"});
  EXPECT_EQ(read_json(dir / "site/layers/solid/map.json")["format"], "jpg");
  EXPECT_EQ(read_json(dir / "site/layers/clear/map.json")["format"], "png");
}

TEST_F(CommandLine, ABadConfigFileIsNamedWithItsLine) {
  const Arguments command{"build", "a", "b", "--config", "bad.toml"};
  fails(1, command, {"bad.toml", "no such file"});
  write(dir / "bad.toml", "\nqualty = 3\n");
  fails(2, command, {"bad.toml, line 2", "\"quality\""});
  write(dir / "bad.toml", "[capture.plan]\npoints = [\"points.json\"]\n");
  fails(2, command, {"bad.toml, line 2", "`capture plan`", "Move it to the top"});
  write(dir / "bad.toml", "[styles.trader]\ncolour = \"red\"\n");
  fails(2, command, {"[style.KIND]"});
  write(dir / "bad.toml", "quality = 300\n");
  fails(2, command, {"bad.toml, line 1", "1 to 100"});
  write(dir / "bad.toml", "\n\ntitle = \"open\n");
  fails(1, command, {"bad.toml: line 3"});
  write(dir / "bad.toml", "a = " + std::string(5000, '['));
  fails(1, command, {"bad.toml", "depth"});
  std::string deep_key = "a";
  for (int depth = 0; depth < 49'000; ++depth) deep_key += ".a";
  write(dir / "bad.toml", deep_key + " = 1");
  fails(1, command, {"bad.toml", "1000 dots"});
}

TEST_F(CommandLine, MapsHasEveryKnownExtent) {
  const std::map<std::string, int> sides{{"chernarus", 15360}, {"eden", 12800},   {"isladuala", 10240},
                                         {"takistan", 12800},  {"utes", 5120},    {"tasmania2010", 25360},
                                         {"napf", 20500},      {"lingor", 10300}, {"smd_sahrani_a2", 20480},
                                         {"tavi", 25600},      {"dingor", 10300}, {"zargabad", 8192},
                                         {"everon", 12800},    {"arland", 4096},  {"kolguyev", 12800},
                                         {"altis", 30720},     {"stratis", 8192}, {"tanoa", 15360},
                                         {"malden", 12800},    {"enoch", 12800},  {"chernarusplus", 15360},
                                         {"sakhal", 15360},    {"nasdara", 16384}};
  std::map<std::string, Json> table;
  for (const Json& map : ok({"maps"})) table[map["name"]] = map;
  for (const auto& [name, side] : sides) EXPECT_EQ(table[name]["extent"], Json({side, side})) << name;
  for (const char* name : {"everon", "arland", "kolguyev"}) EXPECT_EQ(table[name]["up"], "y");
  for (const char* name : {"eden", "chernarus", "takistan", "altis"}) EXPECT_EQ(table[name]["up"], "z");
  EXPECT_EQ(ok({"maps", "ChernaRUS"}), table["chernarus"]);
}

TEST_F(CommandLine, AnUnknownMapGetsASuggestion) {
  fails(1, {"maps", "evron"}, {"\"everon\"", "--maps"});
  fails(1, {"maps", "Livonia"}, {"\"enoch\""});
  fails(1, {"build", "a", "b", "--map", "sahrani"}, {"\"smd_sahrani_a2\""});
}

TEST_F(CommandLine, AMapsFileAddsToTheTable) {
  write(dir / "all.json", ok({"maps"}).dump());
  EXPECT_EQ(ok({"maps", "--maps", "all.json"}), ok({"maps"}));
  write(dir / "mine.json",
        "[{\"name\": \"Mod\", \"title\": \"\xCEle\", \"extent\": [5120, 10240]}, {\"name\": \"arland\", "
        "\"extent\": 4000}]");
  EXPECT_EQ(ok({"maps", "mod", "--maps", "mine.json"})["extent"], Json({5120, 10240}));
  EXPECT_EQ(ok({"maps", "mod", "--maps", "mine.json"})["title"], "Île");
  EXPECT_EQ(ok({"maps", "--maps", "mine.json", "arland"})["extent"], Json({4000, 4000}));

  for (const auto& [content, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "empty"},
           {"[{\"name\": \"a\"", "line 1"},
           {R"([{"name": "a", "extent": [0, 5]}])", "map 1: \"extent\""},
           {R"([{"name": "a", "extent": 5, "up": "x"}])", "\"up\""},
           {std::string(100'000, '['), "nested"}}) {
    write(dir / "bad.json", content);
    fails(1, {"maps", "--maps", "bad.json"}, {"bad.json", cause});
  }
}

TEST_F(CommandLine, AnOutputNeverReplacesAnInputOrALink) {
  write(dir / "maps.json", R"([{"name": "m", "extent": 500}])");
  write(dir / "zones.json", R"({"vertices": [[0, 0], [300, 0], [0, 300]]})");
  write(dir / "points.json", "[[1, 2]]");
  write(dir / "tilewright.toml", "maps = 'maps.json'");
  FlatCapture{}.save_to(dir / "shots");
  ok({"build", "shots", "site", "--pitch", "32"});
  const Snapshot before = snapshot(dir.path);
  fails(2, {"capture", "plan", "--zones", "zones.json", "-o", "./zones.json"}, {"zones.json is an input"});
  fails(2, {"export", "points", "points.json", "--config", "tilewright.toml", "-o", "maps.json"},
        {"is an input"});
  fails(1, {"export", "mosaic", "site", "-o", "shots/eden_0_0.png"}, {"screenshot"});
  fails(2, {"export", "pmtiles", "site", "-o", "-"}, {"the name of a file"});
  EXPECT_THAT(differences(before, snapshot(dir.path)), IsEmpty());
}

TEST_F(CommandLine, ATrackTakesItsAxesFromTheMapAndKeepsItsIds) {
  write(dir / "drive.csv",
        "id,t,x,y,z\n1.10,0,3000,200,150\n1.10,5,3000,-90,150\n1.10,99,3000,-90,150\n1.1,0,9,9,9\n");
  const Json tracks = run({"check", "track", "drive.csv", "--map", "chernarus", "--json"}).json()["tracks"];
  ASSERT_EQ(tracks.size(), 2);
  EXPECT_EQ(tracks[0]["id"], "1.10");
  EXPECT_EQ(tracks[0]["killed"], true);
}

TEST_F(CommandLine, ANewcomersSlipsAreNamed) {
  FlatCapture{}.save_to(dir / "shots");
  write(dir / "points.json", "[[1, 2]]");
  ok({"build", "shots", "site", "--pitch", "32", "--points", "points.json"});
  EXPECT_THAT(run({"help", "build"}).out, HasSubstr("--relief"));
  fails(2, {"build", "a", "b", "--relief"}, {"--relief needs a value"});
  fails(2, {"export", "points", "a", "-o"}, {"--output needs a value"});
  fails(2, {"export", "mosaic", "site"}, {"--output is needed"});
  fails(2, {"build", "a", "b", "--relief", "--balance"}, {"--relief needs a value"});
  fails(2, {"build", "a", "b", "-quality", "50"}, {"did you mean --quality?"});
  if (!is_windows) fails(2, {"build", R"(C:\Users\me)", "b"}, {"/mnt/c/Users/me"});
  fails(2, {"export", "pmtiles", "site", "-o", "a.mbtiles"}, {".mbtiles"});
  fails(1, {"build", "site", "shots"}, {"The source comes first"});
  fails(1, {"lod", "site"}, {"site.work"});
  fails(1, {"build", "shots", "site", "--map", "maps.json"}, {"--maps"});
  warns({"export", "site", "site", "--force"}, {"loses what --points"});
  EXPECT_EQ(ok({"calibrate", "shots", "--pitch", "32", "--force"})["step"], 100);
  warns({"build", "shots", "shots", "--pitch", "32"}, {"would be published"});
}

}  // namespace
}  // namespace test
