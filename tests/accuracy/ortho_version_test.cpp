#include "crop/ortho/ortho_source.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using OrthoVersion = ProgramTest;

/// Masters are made again only when `ortho_version` changes, so new pixels under an old version would leave
/// seams between old masters and new ones.
TEST_F(OrthoVersion, PinsTheCorrectedPixels) {
  const fs::path stored = fs::path(TILEWRIGHT_SOURCE) / "tests/stored";
  // Version 4 draws these screenshots as version 3 does. It differs for --balance without --relief.
  const std::map<int, fs::path> masters_by_version{{3, stored / "ortho-version-3"},
                                                   {4, stored / "ortho-version-3"}};
  ASSERT_TRUE(masters_by_version.contains(tilewright::ortho_version))
      << "Store the LOD 0 masters that this version makes, and list them above.";
  const fs::path& expected = masters_by_version.at(tilewright::ortho_version);

  fs::copy(stored / "release-1a889b3/screenshots", dir / "shots", fs::copy_options::recursive);
  ok({"build", "shots", "site", "--relief", "auto", "--balance"});
  const fs::path made = dir / "site.work/masters/0";
  ASSERT_THAT(files_in(made), testing::SizeIs(12));
  ASSERT_EQ(files_in(made), files_in(expected));

  // OpenCV's floating point differs between processors, by up to 2 levels in 2 of 100,000 samples. There are
  // 90,000 here.
  int changed_samples = 0;
  for (const std::string& master : files_in(made)) {
    const cv::Mat pixels = load(made / master);
    const cv::Mat pinned = load(expected / master);
    ASSERT_LE(difference(pixels, pinned), 2) << master << " has changed, so raise ortho_version.";
    changed_samples += cv::countNonZero(pixels.reshape(1) != pinned.reshape(1));
  }
  EXPECT_LE(changed_samples, 6) << "The corrected pixels have changed, so raise ortho_version.";
}

}  // namespace
}  // namespace test
