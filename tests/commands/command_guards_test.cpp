#include "core/text/printable.hpp"
#include "tests/support/features.hpp"
#include "tests/support/pictures.hpp"

namespace test {
namespace {

using CommandGuards = WorldTest;

TEST_F(CommandGuards, AnEntryForAnotherOptionOfItsNameIsLeftToItsCommand) {
  const Arguments simulate{"capture", "simulate", "shots",    "--size", "64x64",
                           "--grid",  "1",        "--config", "c.toml"};
  file("c.toml", "relief = 'auto'");
  warns(simulate, {"c.toml, line 1: this relief is for `build`"});
  file("c.toml", "[capture.simulate]\nrelief = 'auto'");
  fails(2, simulate, {"--relief takes a number"});
  file("c.toml", "step = 0.5");
  fails(2, simulate, {"--step takes"});
}

TEST(Printable, ShowsControlCharactersAndKeepsLetters) {
  using tilewright::printable;
  EXPECT_EQ(printable("Île\\東京 😀"), "Île\\東京 😀");
  EXPECT_EQ(printable(std::string("\0\t\r\n\x1B\x7F", 6)), "\\u0000\\u0009\\u000d\\u000a\\u001b\\u007f");
  EXPECT_EQ(printable("\xC2\x9B|\x9B|\xE2\x80\xA8|\xE2\x80"), "\\u009b|�|\\u2028|��");
  EXPECT_EQ(tilewright::printable_lines("a\r\nb\rc\n"), "a\r\nb\\u000dc\n");
}

TEST_F(CommandGuards, NoNameSendsAControlCharacterOrForgesALine) {
  if (is_windows) GTEST_SKIP() << "a file cannot have such a name";
  const std::string name = "a\x1B[2J\nforged";
  FlatCapture{}.save_to(dir / "shots");
  file("maps.json", Json{{"name", "m"}, {"title", name}, {"extent", 300}}.dump());
  file(name + ".json", Json::array({{{"name", name}, {"x", -1}, {"z", 2}}}).dump());
  ok({"build", "shots", "site", "--pitch", "32"});
  write(dir / "site/tiles" / name, "");
  for (const Arguments& command : {Arguments{"maps", "--maps", "maps.json"},
                                   {"export", "points", name},
                                   {"check", "points", name + ".json", "--extent", "9"},
                                   {"query", "nearest", name + ".json", "--from", "0,0"},
                                   {"check", "site", "site"},
                                   {"build", "shots", name, "--pitch", "32"}}) {
    const Outcome outcome = run(command);
    const std::string shown = outcome.out + outcome.err;
    EXPECT_THAT(shown, testing::HasSubstr("a\\u001b[2J\\u000aforged")) << command.front();
    EXPECT_EQ(shown.find('\x1B'), std::string::npos) << shown;
    EXPECT_EQ(shown.find("\nforged"), std::string::npos) << shown;
  }
  const Json outside =
      run({"check", "points", name + ".json", "--extent", "9", "--json"}).json()["off_map"][0];
  EXPECT_EQ(outside["file"], name + ".json");
  EXPECT_THAT(run({"export", "points", name + ".json", "--as", "csv"}).out, testing::HasSubstr(name))
      << "a pipe gets an export as it is";
}

TEST_F(CommandGuards, AnOutputNeverReplacesAScreenshotOrAFileOfAWorkFolder) {
  FlatCapture{}.save_to(dir / "shots");
  ok({"build", "shots", "site", "--pitch", "32"});
  const std::string shot = "shots/" + files_in(dir / "shots").front();
  const std::string master = "site.work/masters/" + files_in(dir / "site.work/masters").front();
  fs::copy_file(dir / shot, dir / "shots/overview.png");
  file("shots/cameras.log", "");
  file("points.json", "[[1, 2]]");
  const Snapshot before = snapshot(dir.path);

  for (const char* output : {shot.c_str(), "shots/overview.png", "shots/cameras.log"})
    fails(1, {"calibrate", "shots", "--pitch", "32", "-o", output}, {"would be lost", "-o another name"});
  fails(1, {"export", "points", "points.json", "-o", shot}, {"screenshot"});
  for (const char* output : {master.c_str(), "site.work/work.json", "site/../site.work/journal"})
    fails(1, {"export", "points", "points.json", "-o", output}, {"is part of a work folder"});
  fails(1, {"export", "mosaic", "site", "-o", "site.work/masters/new.png"}, {"is part of a work folder"});
  EXPECT_THAT(differences(before, snapshot(dir.path)), testing::IsEmpty());
}

TEST_F(CommandGuards, AnOutputBesideItsInputsMayBeWrittenAgain) {
  FlatCapture{}.save_to(dir / "shots");
  ok({"build", "shots", "site", "--pitch", "32"});
  for (int round = 0; round < 2; ++round) {
    ok({"calibrate", "shots", "--pitch", "32", "-o", "shots/pitch-1-2.json"});
    ok({"capture", "status", "shots", "--picture", "shots/coverage.png"});
    ok({"export", "mosaic", "site", "-o", "site/part_1_2.png"});
    ok({"export", "mosaic", "site", "-o", "site.work/all.png"});
  }
}

}  // namespace
}  // namespace test
