#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "tests/support/island.hpp"

namespace test {
namespace {

using testing::HasSubstr;

class Balance : public IslandTest {
 protected:
  /// Saves `capture` with each pixel multiplied by `light(column, row, x, y)`, where x and y are in pitches
  /// from the centre. Then builds it, and returns each tile's brightness over the ground's.
  cv::Mat1d balanced(const FlatCapture& capture,
                     const std::function<double(int, int, double, double)>& light) {
    for (int column = 0; column < capture.columns; ++column) {
      for (int row = 0; row < capture.rows; ++row) {
        cv::Mat3b picture = capture.screenshot(column, row).clone();
        for (int i = 0; i < static_cast<int>(picture.total()); ++i) {
          const cv::Point2d place = (cv::Point2d(cv::Point(i % picture.cols, i / picture.cols)) +
                                     cv::Point2d(1 - picture.cols, 1 - picture.rows) / 2) /
                                    capture.pitch;
          picture(i) *= light(column, row, place.x, place.y);
        }
        save(dir / "shots" / (capture.stem(column, row) + ".png"), picture);
      }
    }
    ok({"build", "shots", "site", "--balance", "--pitch", std::to_string(capture.pitch), "--format", "png",
        "--layout", "enfusion"});
    cv::Mat1d ratios(capture.rows, capture.columns);
    for (int column = 0; column < capture.columns; ++column) {
      for (int row = 0; row < capture.rows; ++row) {
        ratios(row, column) = cv::mean(load(enfusion_tile(dir / "site", 0, column, row)))[1] /
                              cv::mean(capture.cell(column, row))[1];
      }
    }
    return ratios;
  }
};

/// Screenshots whose channels each have a gain of their own, on ground from deep shadow to near white.
class ChannelBalance : public ProgramTest {
 protected:
  using Develop = double (*)(double level, double gain);

  static double by_plain_factor(double level, double gain) { return level * gain; }

  /// Exposes the scene's light, and then compresses it as x / (1 + x) for a display with a gamma of 2.2.
  static double through_tone_curve(double level, double gain) {
    const double shown = std::pow(level / 255, 2.2);
    const double light = shown / (1 - shown) * std::pow(gain, 2.2);
    return 255 * std::pow(light / (1 + light), 1 / 2.2);
  }

  ChannelBalance() {
    cv::Mat3b& ground = capture.whole_ground();
    cv::Mat1b lie;
    cv::resize(texture(ground.cols / 4, ground.rows / 4, 2), ground, ground.size());
    cv::extractChannel(ground, lie, 1);
    ground.convertTo(ground, -1, 0.15, 50);
    cv::add(ground, cv::Scalar::all(130), ground, lie > 140);
  }

  void shoot(int column, int row, const cv::Vec3d& gain, Develop develop) const {
    cv::Mat3b picture = capture.screenshot(column, row).clone();
    for (cv::Vec3b& pixel : picture) {
      for (int channel = 0; channel < 3; ++channel)
        pixel[channel] = cv::saturate_cast<uchar>(develop(pixel[channel], gain[channel]));
    }
    save(dir / "shots" / (capture.stem(column, row) + ".png"), picture);
  }

  /// Neighbours have inverse gains, so the map as a whole has the ground's own exposure.
  void shoot_all(Develop develop) const {
    for (int i = 0; i < capture.columns * capture.rows; ++i) {
      const int column = i % capture.columns;
      const int row = i / capture.columns;
      shoot(column, row,
            (column + row) % 2 == 0 ? cv::Vec3d(1.14, 1.1, 1.05) : cv::Vec3d(1 / 1.14, 1 / 1.1, 1 / 1.05),
            develop);
    }
  }

  /// Builds the site, and returns the most levels by which a pixel differs from the ground.
  double worst_error(const Arguments& options = {}) {
    ok(Arguments{"build", "shots", "site", "--balance", "--pitch", "128", "--format", "png", "--layout",
                 "enfusion"} +
       options);
    double worst = 0;
    for (int i = 0; i < capture.columns * capture.rows; ++i) {
      const int column = i % capture.columns;
      const int row = i / capture.columns;
      worst = std::max(
          worst, difference(load(enfusion_tile(dir / "site", 0, column, row)), capture.cell(column, row)));
    }
    return worst;
  }

  FlatCapture capture{.columns = 4, .rows = 3, .pitch = 128, .size = {320, 192}};
};

// With the wrong curve of the two, a highlight would be about 12 levels out.
TEST_F(ChannelBalance, APlainFactorIsUndoneInShadowsAndHighlights) {
  shoot_all(by_plain_factor);
  EXPECT_LE(worst_error(), 2);
}

TEST_F(ChannelBalance, SoIsAnExposureBeforeAToneCurveAndItsReshoot) {
  shoot_all(through_tone_curve);
  EXPECT_LE(worst_error(), 2);
  shoot(1, 1, {0.8, 0.85, 0.9}, through_tone_curve);
  EXPECT_LE(worst_error(), 2);
}

TEST_F(ChannelBalance, ACalibrationWithSingleGainsMeansEqualChannelsAndNoCurve) {
  shoot_all(through_tone_curve);
  Json calibration = ok({"calibrate", "shots", "--balance", "--pitch", "128"});
  calibration["balance"].erase("casts");
  calibration["balance"].erase("curve");
  calibration["balance"]["vignette"] = {0, 0, 0, 0};
  for (Json& row : calibration["balance"]["gains"]) row = {row[0], row[1], row[2], std::log(2.0)};
  write(dir / "old.json", calibration.dump());
  worst_error({"--calibration", "old.json"});
  const cv::Mat halved =
      load(dir / "shots" / (capture.stem(0, 0) + ".png"))(cv::Rect(96, 32, 128, 128)) * 0.5;
  EXPECT_LE(difference(load(enfusion_tile(dir / "site", 0, 0, 0)), halved), 1);

  calibration["balance"]["casts"] = Json::parse("[[0, 0, 0.1]]");
  write(dir / "old.json", calibration.dump());
  fails(1, {"build", "shots", "site", "--balance", "--calibration", "old.json"}, {"old.json", "casts"});
}

TEST_F(Balance, EvensOutExposureAndVignetteOnLevelGroundAndAtSea) {
  simulate({"--grid", "6x5", "--size", "960x540", "--relief", "0", "--exposure", "0.12", "--vignette", "0.3",
            "--waves", "4"});
  EXPECT_THAT(run({"build", "shots", "hinted"}).err, HasSubstr("--balance"));
  build("plain");
  build("even", {"--balance"});
  EXPECT_GT(score_of("plain").brightness_pct, 4);
  EXPECT_LE(score_of("even").brightness_pct, 0.5);
  EXPECT_NEAR(cv::mean(map_of("even"))[1] / cv::mean(map_of("plain"))[1], 1, 0.02);
  for (const cv::Rect& sea : {tile(0, 0), tile(5, 0), tile(0, 4), tile(5, 4)}) {
    EXPECT_NEAR(cv::mean(map_of("even")(sea))[2] / cv::mean(true_map(sea))[2], score_of("even").gain, 0.01);
  }

  const Outcome before = run({"check", "seams", "shots", "--json"});
  EXPECT_EQ(before.code, 3);
  EXPECT_GT(before.json()["brightness_pct"], 5);
  EXPECT_LT(ok({"check", "seams", "shots", "--balance"})["brightness_pct"], 0.7);
}

TEST_F(Balance, CropsThatOverlapByAFewPixelsAreComparedAcrossTheirSeams) {
  const FlatCapture capture{.columns = 4, .rows = 3, .pitch = 256, .size = {264, 264}};
  cv::GaussianBlur(capture.whole_ground(), capture.whole_ground(), {}, 2);
  for (int i = 0; i < 12; ++i) {
    save(dir / "shots" / (capture.stem(i % 4, i / 4) + "_tile.png"),
         capture.screenshot(i % 4, i / 4) * ((i % 4 + i / 4) % 2 == 0 ? 0.9 : 1.05));
  }
  const Json gains = ok({"calibrate", "shots", "--balance", "--pitch", "256"})["balance"]["gains"];
  EXPECT_NEAR(gains[1][3].get<double>() - gains[0][3].get<double>(), std::log(1.05 / 0.9), 0.01);
  EXPECT_EQ(run({"check", "seams", "shots", "--pitch", "256"}).code, 3);
  EXPECT_EQ(ok({"check", "seams", "shots", "--pitch", "256", "--balance"})["seams"], 17);
  fails(1, {"check", "seams", "shots/eden_0_0_tile.png"}, {"eden_0_0_tile.png", "no neighbours"});
}

TEST_F(Balance, ACorrectionOfUnderHalfALevelIsNotRoundedAway) {
  FlatCapture capture{.columns = 4, .rows = 3, .pitch = 128, .size = {320, 256}};
  capture.whole_ground() *= 0.25;
  capture.save_to(dir / "shots");
  Json calibration = ok({"calibrate", "shots", "--balance", "--pitch", "128"});
  for (Json& row : calibration["balance"]["gains"]) row[3] = 0.008;
  write(dir / "gains.json", calibration.dump());
  ok({"build", "shots", "site", "--balance", "--calibration", "gains.json", "--format", "png", "--layout",
      "enfusion"});
  EXPECT_NEAR(cv::mean(load(enfusion_tile(dir / "site", 0, 1, 1)))[1] / cv::mean(capture.cell(1, 1))[1],
              0.992, 0.002);
}

TEST_F(Balance, WorksOnHillsWithRelief) {
  simulate({"--grid", "5x4", "--size", "1280x720", "--relief", "90", "--exposure", "0.05"});
  build("site", {"--balance", "--relief", "auto"});
  EXPECT_LE(score_of("site").brightness_pct, 0.5);
}

TEST_F(Balance, LightThatDependsOnTheDirectionOfViewDoesNotAddUpAcrossTheMap) {
  // Taken for exposure, 2% a step would come to 130% over this map.
  const cv::Mat1d ratios = balanced({.columns = 64, .rows = 12},
                                    [](int, int, double x, double) { return 0.8 * std::exp(0.02 * x); });
  EXPECT_NEAR(cv::mean(ratios.col(0))[0] / cv::mean(ratios.col(63))[0], 1, 0.05);
  EXPECT_NEAR(cv::mean(ratios)[0], 0.8, 0.01);
}

TEST_F(Balance, ClippedPixelsDoNotCount) {
  FlatCapture capture{.columns = 4, .rows = 3, .pitch = 64, .size = {192, 128}};
  cv::Mat3b& ground = capture.whole_ground();
  ground *= 0.6;
  for (int x = 0; x < ground.cols; x += 8) ground.colRange(x, x + 2) = cv::Vec3b(255, 255, 255);
  balanced(capture, [](int column, int row, double, double) { return (column + row) % 2 == 0 ? 1.0 : 1.4; });
  const Json gains = read_json(dir / "site.work/calibration.json")["balance"]["gains"];
  EXPECT_NEAR(gains[1][3].get<double>() - gains[0][3].get<double>(), std::log(1.4), 0.01);
}

TEST_F(Balance, WhatNoGainExplainsIsFeatheredWithoutMixingPictures) {
  const FlatCapture capture{.columns = 3, .rows = 3, .pitch = 128, .size = {320, 256}};
  // A cloud's shadow, in one screenshot only, over half of one seam.
  balanced(capture, [](int column, int row, double x, double y) {
    return column == 1 && row == 1 && x > 0.25 && x < 0.7 && y > 0 && y < 0.5 ? 0.72 : 0.8;
  });
  const auto light = [&](int column, int x) {
    const cv::Rect part(x, 84, 1, 24);
    return cv::mean(load(enfusion_tile(dir / "site", 0, column, 1))(part))[1] /
           cv::mean(capture.cell(column, 1)(part))[1];
  };
  EXPECT_NEAR(light(1, 127) / light(2, 0), 1, 0.02);
  EXPECT_NEAR(light(1, 110) / light(2, 17), 0.9, 0.02) << "the band is narrow";
}

}  // namespace
}  // namespace test
