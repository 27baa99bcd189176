#include "tests/support/program.hpp"

namespace test {
namespace {

/// What a user of version 1 of each format has, with the screenshots deleted. These files must never be made
/// again.
class StoredVersion1 : public ProgramTest {
 protected:
  void SetUp() override {
    fs::copy(fs::path(TILEWRIGHT_SOURCE) / "tests/stored/version-1", dir.path, fs::copy_options::recursive);
  }
};

TEST_F(StoredVersion1, TheWorkFolderPlanAndCalibrationGiveTheSameTiles) {
  EXPECT_EQ(ok({"capture", "status", "shots", "--plan", "plan.txt"})["present"], 9);
  const Json built = ok({"build", "shots", "again", "--work", "work", "--plan", "plan.txt", "--calibration",
                         "calibration.json", "--relief", "auto", "--balance", "--format", "png"});
  EXPECT_EQ(built["lod0_tiles"], 9);
  EXPECT_THAT(differences(dir / "site/tiles", dir / "again/tiles"), testing::IsEmpty());
  EXPECT_EQ(ok({"export", "heights", "work", "-o", "surface.asc"})["pieces"], 1);
}

TEST_F(StoredVersion1, TheSiteIsSoundAndCanBePublished) {
  EXPECT_EQ(ok({"check", "site", "site"})["tiles"], 14);
  ok({"export", "site", "site", "--archive"});
  EXPECT_EQ(ok({"check", "site", "site"})["tiles"], 14);
}

}  // namespace
}  // namespace test
