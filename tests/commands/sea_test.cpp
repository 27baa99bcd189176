#include <opencv2/imgproc.hpp>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Four by four tiles of 50 m, at five pixels a metre.
class Sea : public ProgramTest {
 protected:
  static constexpr int per_metre = 5;

  void fill_with_water(double ripple_levels) {
    cv::Mat3b& ground = capture.whole_ground();
    cv::RNG random(1);
    cv::Mat1f ripples(ground.size());
    cv::Mat3f water(ground.size());
    random.fill(ripples, cv::RNG::NORMAL, 0, 1);
    cv::GaussianBlur(ripples, ripples, {}, 6, 2);
    ripples *= ripple_levels * std::sqrt(ripples.total()) / cv::norm(ripples);
    random.fill(water, cv::RNG::NORMAL, cv::Scalar(30, 47, 67), cv::Scalar::all(2));
    cv::Mat3f grey;
    cv::cvtColor(ripples, grey, cv::COLOR_GRAY2RGB);
    cv::Mat(water + grey).convertTo(ground, CV_8U);
    for (int x = 11; x < 200; x += 50) {
      for (int z = 37; z < 200; z += 50) draw_disc(x, z, 2.4, {230, 235, 235});  // Whitecaps of 4.5 m2.
    }
  }

  void draw_disc(double x, double z, double across, const cv::Scalar& colour) {
    const cv::Point centre(cvRound((x * per_metre - 0.5) * 16), cvRound(((200 - z) * per_metre - 0.5) * 16));
    cv::circle(capture.whole_ground(), centre, cvRound((across / 2 * per_metre - 0.5) * 16), colour,
               cv::FILLED, cv::LINE_8, 4);
  }
  void draw_rock(double x, double z) { draw_disc(x, z, 5, {90, 88, 80}); }

  static Arguments compress_options() { return {"--skip-sea", "--layout", "enfusion"}; }
  std::vector<std::string> kept(const Arguments& options = {}) {
    capture.save_to(dir / "shots", ".bmp");
    ok(Arguments{"build", "shots", "site", "--pitch", "250"} + compress_options() + options);
    return files_in(dir / "site/LODS/0");
  }
  [[nodiscard]] std::string background() const { return read_json(dir / "site/map.json")["background"]; }

  FlatCapture capture{4, 4, 25, 25, 50, 250, {250, 250}};
};

TEST_F(Sea, ARockKeepsItsTileAndWhitecapsAndRipplesKeepNone) {
  for (const double ripples : {0, 4, 6}) {
    fill_with_water(ripples);
    draw_rock(175, 20);
    EXPECT_THAT(kept(), ElementsAre("3/0/tile.jpg")) << ripples;
    EXPECT_THAT(files_in(dir / "site/LODS/1"), ElementsAre("1/0/tile.jpg"));
    EXPECT_EQ(background(), "#1e2f43");
  }
}

TEST_F(Sea, ARockOnAnEdgeOrCornerKeepsEveryTileThatShowsIt) {
  fill_with_water(2);
  draw_rock(50, 50);
  draw_rock(151.5, 120);
  draw_disc(25, 150, 2.4, {230, 235, 235});
  EXPECT_THAT(kept(), ElementsAre("0/0/tile.jpg", "0/1/tile.jpg", "1/0/tile.jpg", "1/1/tile.jpg",
                                  "2/2/tile.jpg", "3/2/tile.jpg"));
}

TEST_F(Sea, ANewRockBringsBackTheNeighbourThatSharesIt) {
  fill_with_water(2);
  draw_rock(175, 20);
  draw_disc(49, 25, 2, {90, 88, 80});
  EXPECT_THAT(kept(), ElementsAre("3/0/tile.jpg"));
  capture.cell(1, 0)(cv::Rect(0, 110, 30, 30)) = cv::Vec3b(90, 88, 80);
  EXPECT_THAT(kept(), ElementsAre("0/0/tile.jpg", "1/0/tile.jpg", "3/0/tile.jpg"));
}

TEST_F(Sea, BackgroundAndToleranceOverrideWhatIsFound) {
  fill_with_water(2);
  draw_rock(175, 20);
  EXPECT_EQ(kept({"--background", "#102030"}).size(), 16);
  EXPECT_THAT(kept({"--background", "#102030", "--sea-tolerance", "40"}), ElementsAre("3/0/tile.jpg"));
  EXPECT_EQ(background(), "#102030");
  kept({"--brightness", "2"});
  EXPECT_EQ(background(), "#3c5e86") << "the page must match the toned sea in the tiles";
}

TEST_F(Sea, AnEvenFieldIsNotTakenForSea) {
  capture.whole_ground() = cv::Vec3b(70, 110, 50);
  capture.save_to(dir / "shots", ".bmp");
  warns(Arguments{"build", "shots", "site", "--pitch", "250"} + compress_options(), {"found no sea"});
  EXPECT_EQ(files_in(dir / "site/LODS/0").size(), 16);
}

TEST_F(Sea, EveryRouteGivesTheSameSite) {
  fill_with_water(3);
  draw_rock(100, 20);
  kept();
  ok(Arguments{"build", "shots", "once", "--pitch", "250", "--one-shot"} + compress_options());
  EXPECT_EQ(
      ok({"calibrate", "shots", "--pitch", "250", "--skip-sea", "-o", "calibration.json"})["sea_colour"],
      "#1e2f43");
  ok({"crop", "shots", "work", "--calibration", "calibration.json"});
  ok(Arguments{"compress", "work", "staged"} + compress_options());
  ok({"export", "site", "staged"});
  EXPECT_THAT(differences(dir / "site", dir / "once"), IsEmpty());
  EXPECT_THAT(differences(dir / "site", dir / "staged"), IsEmpty());
}

}  // namespace
}  // namespace test
