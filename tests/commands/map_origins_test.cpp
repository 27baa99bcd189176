#include <fmt/core.h>

#include "tests/support/grid.hpp"

namespace test {
namespace {

using testing::HasSubstr;

class MapOrigins : public MosaicTest {
 protected:
  void SetUp() override {
    write(dir / "maps.json",
          R"([{"name": "centred", "title": "Centred", "extent": [400, 400], "origin": [-200, -200]},
        {"name": "topdown", "title": "Top down", "extent": [1000, 2050], "grid": {"northing_from": "north"}}])");
  }

  /// The row of the CSV for a point, from its x on.
  std::string row_of(double x, double z, const std::string& map) {
    write(dir / "point.csv", fmt::format("name,x,z\nhere,{},{}\n", x, z));
    const std::string table =
        run({"export", "points", "point.csv", "--maps", "maps.json", "--map", map, "--as", "csv"}).out;
    const std::size_t start = table.find("here,") + 5;
    return table.substr(start, table.find_first_of("\r\n", start) - start);
  }
};

TEST_F(MapOrigins, OnMapValidationFollowsTheOrigin) {
  EXPECT_THAT(row_of(-150, -199, "centred"), testing::EndsWith(",true"));
  EXPECT_THAT(row_of(250, 100, "centred"), testing::EndsWith(",false"));
}

TEST_F(MapOrigins, ACaptureIsCutToTheBoundsOfACentredMap) {
  const FlatCapture capture{.columns = 5, .rows = 4, .first_x = -150, .first_z = -150};
  capture.save_to(dir / "shots");
  EXPECT_EQ(build("shots", {"--maps", "maps.json", "--map", "centred"})["lod0_tiles"], 16);
  EXPECT_EQ(manifest()["bounds"], Json({-200, -200, 200, 200}));
  EXPECT_EQ(difference(mosaic(), capture.whole_ground()(cv::Rect(32, 16, 128, 128))), 0);
  EXPECT_EQ(ok({"capture", "plan", "--maps", "maps.json", "--map", "centred"})["positions"], 16);
}

TEST_F(MapOrigins, NorthingsCountFromTheEdgeThatTheMapSays) {
  EXPECT_EQ(row_of(6700, 2500, "everon"), "6700,2500,067 025,true");
  EXPECT_EQ(row_of(6700, 2500, "chernarus"), "6700,2500,067 128,true");
  EXPECT_EQ(row_of(6700, 2500, "chernarusplus"), "6700,2500,067 128,true");
  EXPECT_EQ(row_of(3500, 3600, "utes"), "3500,3600,035 015,true");
  EXPECT_EQ(row_of(120, 1900, "topdown"), "120,1900,001 001,true");
}

TEST_F(MapOrigins, AnUnknownMemberGetsAWarning) {
  write(dir / "maps.json", R"([{"name": "isle", "title": "Isle", "extent": [400, 400], "orgin": [1, 1]}])");
  const Outcome outcome = run({"capture", "plan", "--maps", "maps.json", "--map", "isle"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("maps.json"), HasSubstr("orgin")));
}

}  // namespace
}  // namespace test
