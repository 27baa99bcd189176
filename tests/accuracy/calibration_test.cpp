#include <opencv2/imgproc.hpp>

#include "crop/pitch/bare_ground.hpp"
#include "crop/pitch/pitch_fit.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::HasSubstr;

class Calibration : public ProgramTest {
 protected:
  /// From the camera's geometry: rows / (2 tan(fov / 2)) * step / altitude.
  static double true_pitch(int rows, double fov, double step, double altitude) {
    return rows / (2 * std::tan(fov * CV_PI / 360)) * step / altitude;
  }

  double measured() { return ok({"calibrate", "shots"})["pitch"]; }
  void simulate(const Arguments& options) { ok(Arguments{"capture", "simulate", "shots"} + options); }
  void expect_refusal() { fails(1, {"calibrate", "shots"}, {"shots", "--pitch"}); }

  template <typename Edit>
  void edit_all(Edit edit) {
    for (const std::string& name : files_in(dir / "shots")) {
      if (!name.ends_with(".png")) continue;
      cv::Mat picture = load(dir / "shots" / name);
      edit(picture);
      save(dir / "shots" / name, picture);
    }
  }

  void add_gizmo(int side) {
    edit_all([side](cv::Mat& picture) {
      cv::Mat gizmo = (texture(side, side, 99) - cv::Scalar::all(90)) * 3;
      gizmo.copyTo(picture(cv::Rect((picture.cols - side) / 2, (picture.rows - side) / 2, side, side)));
      cv::line(picture, {0, picture.rows / 2}, {picture.cols, picture.rows / 2}, {255, 0, 0}, 2);
      cv::line(picture, {picture.cols / 2, 0}, {picture.cols / 2, picture.rows}, {0, 0, 255}, 2);
    });
  }

  void save_sea() {
    const FlatCapture capture{.columns = 4, .rows = 4, .size = {320, 240}};
    capture.save_to(dir / "shots");
    cv::RNG random(1);
    edit_all([&](cv::Mat& picture) {
      cv::Mat1f ripples(picture.size());
      random.fill(ripples, cv::RNG::NORMAL, 0, 60);
      cv::GaussianBlur(ripples, ripples, {}, 6, 2);
      cv::merge(std::vector<cv::Mat>{ripples + 20, ripples + 27, ripples + 37}, picture);
      picture.convertTo(picture, CV_8U);
    });
  }
};

TEST_F(Calibration, IsWithinATenthOfAPixelOnFlatGround) {
  simulate({"--grid", "5x4", "--size", "640x360", "--relief", "0"});
  const Json result = ok({"calibrate", "shots", "-o", "calibration.json"});
  EXPECT_NEAR(result["pitch"], true_pitch(360, 15, 100, 950), 0.1);
  EXPECT_NEAR(result["metres_per_pixel"], 100 / true_pitch(360, 15, 100, 950), 0.001);
  EXPECT_EQ(result["step"], 100);
  EXPECT_GE(result["pairs"], 6);
  EXPECT_LT(result["spread"], 0.2);
  EXPECT_EQ(read_json(dir / "calibration.json"), result);
  EXPECT_EQ(ok({"calibrate", "shots", "--jobs", "1"}), ok({"calibrate", "shots", "--jobs", "5"}));

  simulate({"--grid", "5x5", "--size", "611x407", "--relief", "0", "--fov", "28", "--step", "60",
            "--altitude", "400", "--exposure", "0.12", "--vignette", "0.3"});
  EXPECT_NEAR(measured(), true_pitch(407, 28, 60, 400), 0.1);
}

TEST_F(Calibration, IsNotFooledByHillsWoodsOrWaves) {
  for (const char* seed : {"1", "2", "3"}) {
    simulate({"--grid", "8x7", "--size", "640x400", "--relief", "70", "--waves", "4", "--seed", seed});
    EXPECT_NEAR(measured() / true_pitch(400, 15, 100, 950), 1, 0.0015) << seed;
  }
}

TEST_F(Calibration, RestsOnMostPairsOfASparseCapture) {
  for (const char* seed : {"1", "2", "3"}) {
    simulate({"--grid", "4x3", "--step", "200", "--size", "1280x720", "--relief", "50", "--waves", "4",
              "--seed", seed});
    const Json result = ok({"calibrate", "shots"});
    EXPECT_NEAR(result["pitch"].get<double>() / true_pitch(720, 15, 200, 950), 1, 0.001) << seed;
    EXPECT_GT(2 * result["pairs"].get<int>(), result["pairs_matched"]) << seed;
  }
}

TEST(BareGround, IsFoundUnderARoofAndBetweenTrees) {
  cv::Mat1b ground;
  cv::cvtColor(texture(1000, 200, 1), ground, cv::COLOR_RGB2GRAY);
  const cv::Mat1b from = ground.colRange(0, 700).clone();
  const cv::Mat1b to = ground.colRange(300, 1000).clone();
  const tilewright::GroundSpot spot{150, 30, {305}};
  const auto raise = [&](cv::Rect top, int disparity) {
    from(top).copyTo(to(top - cv::Point(disparity, 0)));
  };
  EXPECT_TRUE(tilewright::find_bare_ground(from, to, spot).value().is_seen);

  raise({485, 85, 30, 30}, 304);
  raise({425, 25, 150, 30}, 306);
  raise({425, 145, 150, 30}, 306);
  const tilewright::BareGround found = tilewright::find_bare_ground(from, to, spot).value();
  EXPECT_FALSE(found.is_seen);
  EXPECT_NEAR(found.disparity.value, 300, 0.1);
}

TEST_F(Calibration, LooksPastAGizmoAtTheCentre) {
  simulate({"--grid", "7x6", "--size", "800x600", "--altitude", "1400"});
  add_gizmo(70);
  EXPECT_NEAR(measured() / true_pitch(600, 15, 100, 1400), 1, 0.0015);
}

TEST_F(Calibration, WorksWhereNeighboursDoNotSeeEachOthersCentres) {
  FlatCapture{.pitch = 170, .size = {240, 200}}.save_to(dir / "shots");
  EXPECT_NEAR(measured(), 170, 0.1);
}

TEST_F(Calibration, WorksFromTheEightPixelsThatOldCropsShare) {
  FlatCapture{.pitch = 542, .size = {550, 550}}.save_to(dir / "shots", "_tile.png");
  EXPECT_NEAR(measured(), 542, 0.1);
}

TEST_F(Calibration, WorksOnOneRowAndSkipsDamage) {
  FlatCapture{.columns = 6, .rows = 1, .pitch = 61, .size = {240, 200}}.save_to(dir / "shots");
  fs::resize_file(dir / "shots/eden_0_0.png", 5000);
  EXPECT_NEAR(measured(), 61, 0.1);
}

TEST_F(Calibration, FindsASmallIslandInAWideSea) {
  const FlatCapture capture{.columns = 24, .rows = 24, .pitch = 40, .size = {128, 112}};
  const cv::Mat3b island = capture.whole_ground()(cv::Rect(600, 300, 170, 170)).clone();
  capture.whole_ground() = cv::Vec3b(20, 27, 37);
  island.copyTo(capture.whole_ground()(cv::Rect(600, 300, 170, 170)));
  capture.save_to(dir / "shots");
  EXPECT_NEAR(measured(), 40, 0.1);
}

TEST_F(Calibration, RefusesOpenSeaEvenWithAGizmo) {
  save_sea();
  expect_refusal();
  add_gizmo(90);
  expect_refusal();
  fails(1, {"build", "shots", "site"}, {"--pitch"});
  EXPECT_FALSE(fs::exists(dir / "site") || fs::exists(dir / "site.work"));
}

TEST_F(Calibration, RefusesRepeatingGround) {
  const FlatCapture capture{.pitch = 70, .size = {320, 240}};
  cv::Mat3b& ground = capture.whole_ground();
  ground = cv::repeat(texture(48, 48, 1), 20, 20)(cv::Rect({}, ground.size()));
  capture.save_to(dir / "shots");
  expect_refusal();
}

TEST_F(Calibration, RefusesPicturesThatDoNotOverlap) {
  FlatCapture{.pitch = 300, .size = {240, 200}}.save_to(dir / "shots");
  expect_refusal();
}

TEST_F(Calibration, RefusesACameraThatNeverMoved) {
  FlatCapture{.pitch = 0, .size = {240, 200}}.save_to(dir / "shots");
  expect_refusal();
}

TEST_F(Calibration, RefusesStretchedPictures) {
  FlatCapture{.pitch = 70, .size = {320, 240}}.save_to(dir / "shots");
  edit_all([](cv::Mat& picture) { cv::resize(picture, picture, {}, 1.03, 1); });
  fails(1, {"calibrate", "shots"}, {"stretched", "--pitch"});
}

TEST_F(Calibration, RefusesOneScreenshotOrOnePair) {
  for (const int columns : {1, 2}) {
    FlatCapture{.columns = columns, .rows = 1, .pitch = 61, .size = {240, 200}}.save_to(dir / "shots");
    expect_refusal();
  }
}

TEST_F(Calibration, RefusesACaptureWithSouthUp) {
  FlatCapture{.columns = 4, .rows = 4, .pitch = 61, .size = {240, 200}}.save_to(dir / "shots");
  edit_all([](cv::Mat& picture) { cv::flip(picture, picture, 0); });
  fails(1, {"calibrate", "shots"}, {"along z", "north up"});
}

std::vector<tilewright::PairPitch> centred_pairs(const std::vector<double>& pitches) {
  std::vector<tilewright::PairPitch> pairs;
  pairs.reserve(pitches.size());
  for (const double pitch : pitches) pairs.push_back({.pitch = {pitch}, .along_z = pairs.size() % 2 == 0});
  return pairs;
}

TEST(PitchFit, TakesTheGroundWhereMostPairsSeeTreetops) {
  const auto pairs = centred_pairs(
      {500.02, 499.97, 500.01, 505.2, 505.3, 510.6, 510.7, 510.7, 510.8, 510.6, 510.7, 510.75, 120});
  EXPECT_NEAR(tilewright::fit_pitch(pairs, {7, 7}, {2560, 1440}).pitch.value, 500, 0.02);
}

TEST(PitchFit, LetsThePairsBetweenRowsConfirmTheGroundOfASparseCapture) {
  auto pairs = centred_pairs({1000, 1018, 1018.1, 1018.2});
  for (const double pitch : {997.0, 1002.0, 1004.0, 1019.0})
    pairs.push_back({{pitch}, tilewright::PairPitch::Place::far_from_centre, {1400}, pairs.size() % 2 == 0});
  const tilewright::PitchFit fit = tilewright::fit_pitch(pairs, {4, 4}, {2560, 1440});
  EXPECT_NEAR(fit.pitch.value, 1000, 0.2);
  EXPECT_EQ(fit.pairs, 4);
}

TEST(PitchFit, SaysWhenFewPairsAgreeAndTheRestLieHigher) {
  EXPECT_TRUE(tilewright::fit_pitch(centred_pairs({500, 500.1, 502, 503}), {2, 2}, {2560, 1440}).is_thin);
  EXPECT_FALSE(tilewright::fit_pitch(centred_pairs({500, 500.1, 500, 500}), {2, 2}, {2560, 1440}).is_thin);
}

TEST(PitchFit, DoubtsACaptureFromTwoAltitudes) {
  const auto pairs = centred_pairs({500, 500, 500, 500, 560, 560, 560, 560});
  EXPECT_THAT(tilewright::fit_pitch(pairs, {7, 7}, {2560, 1440}).problem, HasSubstr("disagree"));
}

}  // namespace
}  // namespace test
