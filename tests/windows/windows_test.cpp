#include <windows.h>

#include <thread>

#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

// What only Windows does: its paths, its shells, and files that another program holds.
namespace test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::IsEmpty;

using Held = std::unique_ptr<void, decltype(&CloseHandle)>;

class Windows : public ProgramTest {
 protected:
  void SetUp() override { FlatCapture{}.save_to(dir / "shots"); }

  static Arguments build(const std::string& shots = "shots", const std::string& site = "site") {
    return {"build", shots, site, "--pitch", "32", "--format", "png"};
  }

  /// Opens a file as another program would, and leaves others only what is in `sharing`.
  [[nodiscard]] Held hold(const std::string& name, DWORD access, DWORD sharing) const {
    HANDLE file = CreateFileW((dir / name).c_str(), access, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) throw std::runtime_error("cannot open " + name);
    return {file, CloseHandle};
  }
};

TEST_F(Windows, PathsMayHaveAnyLettersAnyLengthAndEitherSlash) {
  ok(build());
  const std::string name = "Карта 地図 é 🗺";
  fs::copy(dir / "shots", dir / name);
  std::string deep = name + " 2";
  for (int level = 0; level < 4; ++level) deep += (level % 2 == 0 ? '\\' : '/') + std::string(80, 'x');
  ok(build(".\\" + name + '\\', deep + "\\site"));
  ok({"export", "mbtiles", deep + "/site", "-o", deep + "/map.mbtiles"});
  ok({"export", "mosaic", deep + "/site", "-o", deep + "/map.tif"});
  ok({"build", deep + "/map.tif", deep + "/from-picture", "--extent", "300"});
  ok({"build", deep + "/map.mbtiles", deep + "/from-archive"});
  for (const std::string& site : {std::string("site"), deep + "/site"})
    ok({"export", "mosaic", site, "-o", site == "site" ? "short.png" : "long.png"});
  EXPECT_EQ(read(dir / "long.png"), read(dir / "short.png"));
  fails(1, build(name + "\\none"), {name + "/none"});
}

TEST_F(Windows, APathOnAShareStaysWhole) {
  using tilewright::to_path;
  using tilewright::to_text;
  EXPECT_EQ(to_text((to_path("C:/project") / to_path(R"(\\nas\maps\a\..\shots)")).lexically_normal()),
            "//nas/maps/shots");
  EXPECT_EQ(to_text(to_path(R"(\\?\UNC\nas\maps)")), "//nas/maps");
  EXPECT_EQ(to_text(to_path(R"(\\?\C:\maps)")), "C:/maps");
  EXPECT_EQ(tilewright::name_for_library(to_path("//nas/maps/a/../b.png")), R"(\\?\UNC\nas\maps\b.png)");
  EXPECT_EQ(to_text(tilewright::absolute_path(to_path("//nas/maps/b.png"))), "//nas/maps/b.png");
}

TEST_F(Windows, WildcardsAreExpandedInPathsAlone) {
  write(dir / "points/a.CSV", "x,z\n1,2\n");
  write(dir / "points/b é.csv", "x,z\n3,4\n5,6\n");
  write(dir / "points/c.txt", "x,z\n7,8\n");
  EXPECT_EQ(ok({"check", "points", "po?nts\\*.csv", "--extent", "100"})["total"], 3);
  fails(1, {"check", "points", "points/*.json", "--extent", "100"}, {"points/*.json"});
  fails(2, build("shots/*.png"), {"matches 9 paths"});
  EXPECT_EQ(ok(build("sho*") + Arguments{"--names", "*_{x}_{z}", "--title", "*"})["lod0_tiles"], 9);
  EXPECT_THAT(read(dir / "site/index.html"), HasSubstr("<title>*"));
}

TEST_F(Windows, ABackslashBeforeAClosingQuoteIsExplained) {
  fails(2, build(".\\my shots\" other"), {"backslash before its closing quotation mark"});
}

TEST_F(Windows, OutputHasPlainLineBreaksAndNulTakesAFile) {
  write(dir / "points.json", "[[1, 2]]");
  ok({"export", "points", "points.json", "--as", "csv", "-o", "points.csv"});
  EXPECT_EQ(run({"export", "points", "points.json", "--as", "csv"}).out, read(dir / "points.csv"));
  EXPECT_THAT(run({"maps"}).out, testing::Not(HasSubstr("\r")));
  ok({"export", "points", "points.json", "-o", "NUL"});
}

TEST_F(Windows, AFolderWithADevicesNameIsRefusedWithTheRemedy) {
  for (const std::string name : {"con", "nul"}) {
    const std::vector<std::string> words{name + ": cannot be a folder", "for a device",
                                         "Choose another name"};
    fails(1, build("shots", name), words);
    fails(1, {"crop", "shots", name, "--pitch", "32"}, words);
  }
  EXPECT_EQ(tilewright::real_path("con").filename(), "con");
  fails(1, build("shots", "nul/site"), {"nul/site: cannot be a folder", "\"nul\" for a device"});
}

TEST_F(Windows, FilesThatAreHeldForAMomentAreTriedAgain) {
  ok(build("shots", "expected") + Arguments{"--title", "New"});
  ok(build());
  age(dir / "shots/eden_0_0.png");
  Held scanned = hold("shots/eden_0_0.png", GENERIC_READ, 0);
  Held synced = hold("site/index.html", GENERIC_READ, FILE_SHARE_READ);
  Process builder = start(build() + Arguments{"--title", "New"});
  std::this_thread::sleep_for(1500ms);
  scanned.reset();
  std::this_thread::sleep_for(1500ms);
  synced.reset();
  const Outcome outcome = builder.wait();
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(differences(dir / "site", dir / "expected"), IsEmpty());
}

TEST_F(Windows, AFileThatStaysHeldIsNamedWithTheRemedy) {
  ok(build());
  const Held open = hold("site/index.html", GENERIC_READ, FILE_SHARE_READ);
  fails(1, build() + Arguments{"--title", "New"},
        {"index.html", "another program is using it", "Close that program"});
}

TEST_F(Windows, TheGameCanWriteAFileThatWeAreReading) {
  const tilewright::FileHandle reading = tilewright::open_file(dir / "shots/eden_0_0.png", "rb");
  ASSERT_TRUE(reading);
  EXPECT_NO_THROW(static_cast<void>(hold("shots/eden_0_0.png", GENERIC_WRITE, FILE_SHARE_READ)));
  EXPECT_NO_THROW(fs::rename(dir / "shots/eden_0_0.png", dir / "moved.png"));
}

TEST_F(Windows, AScreenshotThatIsShotAgainWhileWeWaitToDeleteItIsKept) {
  const fs::path shot = dir / "shots/eden_0_0.png";
  const tilewright::Digest stamp = tilewright::status_of(shot).value().stamp;
  std::jthread game([held = hold("shots/eden_0_0.png", GENERIC_WRITE, FILE_SHARE_READ)]() mutable {
    std::this_thread::sleep_for(300ms);
    DWORD written = 0;
    WriteFile(held.get(), "new", 3, &written, nullptr);
    held.reset();
  });
  std::error_code failure;
  EXPECT_FALSE(tilewright::remove_stamped_file(shot, stamp, failure));
  EXPECT_FALSE(failure);
  EXPECT_THAT(read(shot), testing::StartsWith("new"));
}

TEST_F(Windows, AScreenshotThatIsOverwrittenWithItsOldSizeAndDateIsSeen) {
  const FlatCapture capture;
  const fs::path shot = dir / "shots/eden_0_0.bmp";
  fs::remove_all(dir / "shots");
  capture.save_to(dir / "shots", ".bmp");
  ok(build());
  const Snapshot before = snapshot(dir / "site/tiles");
  FILETIME date{};
  GetFileTime(hold("shots/eden_0_0.bmp", GENERIC_READ, 0).get(), nullptr, nullptr, &date);
  save(shot, cv::Mat3b(capture.screenshot(0, 0) + cv::Scalar::all(9)));
  SetFileTime(hold("shots/eden_0_0.bmp", GENERIC_WRITE, 0).get(), nullptr, nullptr, &date);
  ok(build());
  EXPECT_THAT(differences(before, snapshot(dir / "site/tiles")), testing::Not(IsEmpty()));
}

TEST_F(Windows, ALockHoldsInAnyLetterCaseAndOutlastsTheShardThatEndsFirst) {
  using Lock = tilewright::FolderLock;
  std::optional<Lock> first = Lock::try_take(dir / "shots", Lock::Kind::shared);
  std::optional<Lock> second = Lock::try_take(dir / "SHOTS", Lock::Kind::shared);
  ASSERT_TRUE(first && second);
  first.reset();
  EXPECT_FALSE(Lock::try_take(dir / "Shots/.", Lock::Kind::exclusive));
  second.reset();
  const std::optional<Lock> whole = Lock::try_take(dir / "shots", Lock::Kind::exclusive);
  EXPECT_TRUE(whole);
  EXPECT_FALSE(Lock::try_take(dir / "shots", Lock::Kind::shared));
  EXPECT_FALSE(Lock::try_take(dir / "shots", Lock::Kind::exclusive));
}

}  // namespace
}  // namespace test
