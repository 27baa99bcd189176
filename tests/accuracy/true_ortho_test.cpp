#include <opencv2/imgproc.hpp>

#include "tests/support/solid_island.hpp"

namespace test {
namespace {

using testing::IsEmpty;

const Arguments dense{"--grid", "4x3", "--size", "960x540"};

std::vector<PartScore> parts_of(const OrthoScore& score) {
  return {score.ground, score.buildings, score.towers, score.trees, score.seams};
}

class TrueOrtho : public SolidIslandTest {
 protected:
  [[nodiscard]] cv::Mat3b truth_moved_by(double metres) const {
    cv::Mat3b moved;
    cv::warpAffine(true_map, moved, cv::Matx23d(1, 0, metres * pixels_per_metre(), 0, 1, 0), true_map.size(),
                   cv::INTER_CUBIC, cv::BORDER_REPLICATE);
    return moved;
  }
};

TEST_F(TrueOrtho, TheTruthScoresFullMarksAndEachFaultCostsItsOwn) {
  simulate(dense);
  const OrthoScore perfect = ortho_score(true_map);
  for (const PartScore& part : parts_of(perfect)) {
    EXPECT_GE(part.patches, 30) << perfect;
    EXPECT_EQ(part.placed_pct, 100) << perfect;
    EXPECT_EQ(part.wrong_pct, 0) << perfect;
  }
  EXPECT_EQ(perfect.detail, 1);

  for (const PartScore& part : parts_of(ortho_score(truth_moved_by(0.15)))) EXPECT_GT(part.placed_pct, 95);
  for (const PartScore& part : parts_of(ortho_score(truth_moved_by(0.35)))) EXPECT_LT(part.placed_pct, 5);

  cv::Mat3b blurred;
  cv::GaussianBlur(true_map, blurred, {}, 0.7);
  EXPECT_LT(ortho_score(blurred).detail, 0.8);

  const OrthoScore felled = ortho_score(true_map.clone().setTo(cv::Scalar(255, 0, 255), is_tree));
  EXPECT_DOUBLE_EQ(felled.trees.wrong_pct, 100);
  EXPECT_EQ(felled.ground.wrong_pct, 0);
  EXPECT_EQ(felled.buildings.wrong_pct, 0);
}

// Flat ground has no parallax, so whatever a plain crop gets wrong here is the fault of the solids.
TEST_F(TrueOrtho, APlainCropMisplacesTowersAndTreesButNotFlatGround) {
  simulate(dense + Arguments{"--relief", "0"});
  build("plain", {"--pitch", truth["pitch"].dump()});
  const OrthoScore plain = ortho_score_of("plain");
  EXPECT_GT(plain.ground.placed_pct, 80) << plain;
  EXPECT_LT(plain.towers.placed_pct, 20) << plain;
  EXPECT_LT(plain.trees.placed_pct, 30) << plain;
  EXPECT_GT(plain.towers.wrong_pct, 10) << plain;
  EXPECT_GT(plain.barns.wrong_pct, 10 * plain.ground.wrong_pct) << plain;
  EXPECT_LT(plain.seams.placed_pct, plain.ground.placed_pct - 10) << plain;
}

void expect_placed(const OrthoScore& score, const std::array<double, 5>& least) {
  for (std::size_t part = 0; part < least.size(); ++part)
    EXPECT_GT(parts_of(score)[part].placed_pct, least.at(part)) << "part " << part << " of " << score;
  EXPECT_NEAR(score.detail, 1, 0.1) << score;
}

TEST_F(TrueOrtho, MatchingPutsTowersTreesAndSeamsInPlaceWhateverTheExposure) {
  simulate(dense + Arguments{"--sway", "0.05"});
  build("plain", {});
  build("even", {"--relief", "auto"});
  const OrthoScore plain = ortho_score_of("plain");
  const OrthoScore even = ortho_score_of("even");
  expect_placed(even, {95, 80, 80, 95, 93});
  EXPECT_LT(even.towers.wrong_pct, plain.towers.wrong_pct / 5) << even << plain;
  EXPECT_LT(even.barns.wrong_pct, plain.barns.wrong_pct / 5) << even << plain;
  // Ground that a wall hides would show that wall, or the roof a second time.
  EXPECT_LT(even.ground.wrong_pct, plain.ground.wrong_pct / 3) << even << plain;

  simulate(dense + Arguments{"--sway", "0.05", "--exposure", "0.15"});
  build("uneven", {"--relief", "auto", "--balance"});
  expect_placed(ortho_score_of("uneven"), {95, 80, 80, 95, 93});
}

TEST_F(TrueOrtho, ASparseCaptureIsCorrectedAndHeightsHelpAtItsRim) {
  simulate({"--grid", "4x2", "--size", "960x540", "--step", "200", "--relief", "90"});
  build("alone", {"--relief", "auto", "--tile-step", "100"});
  build("helped", {"--relief", "auto", "--tile-step", "100", "--heights", "shots/heights.asc"});
  const OrthoScore alone = ortho_score_of("alone");
  const OrthoScore helped = ortho_score_of("helped");
  expect_placed(alone, {85, 65, 65, 80, 80});
  expect_placed(helped, {92, 70, 70, 85, 85});
  EXPECT_GT(helped.ground.placed_pct, alone.ground.placed_pct) << alone << helped;
}

TEST_F(TrueOrtho, HeightsOfAnotherPlaceAreLeftOutWithAWarning) {
  simulate({"--grid", "3x2", "--size", "480x270"});
  write(dir / "far.asc", "ncols 2\nnrows 2\nxllcorner 9000\nyllcorner 9000\ncellsize 10\n1 2\n3 4\n");
  ok({"crop", "shots", "alone", "--relief", "auto"});
  warns({"crop", "shots", "helped", "--relief", "auto", "--heights", "far.asc"},
        {"--relief auto does without it"});
  EXPECT_THAT(differences(dir / "alone/masters", dir / "helped/masters"), IsEmpty());
}

TEST_F(TrueOrtho, FromFarAboveAPlainCropIsTheTruth) {
  simulate({"--grid", "4x3", "--size", "300x1080", "--altitude", "24000", "--fov", "1", "--relief", "0"});
  ok({"build", "shots", "far", "--format", "png", "--layout", "enfusion", "--pitch", truth["pitch"].dump(),
      "--tile-size", "300"});
  const OrthoScore far = ortho_score_of("far");
  for (const PartScore& part : parts_of(far)) {
    EXPECT_GT(part.placed_pct, 95) << far;
    EXPECT_LT(part.wrong_pct, 0.5) << far;
  }
}

TEST_F(TrueOrtho, TheTrueSurfaceHasTallTowersOnSeamsAndTreesAboveTheGround) {
  simulate(dense + Arguments{"--relief", "0"});
  int on_seams = 0;
  for (const Json& tower : truth["towers"]) {
    const cv::Point centre = (pixel_of(tower[0]) + pixel_of(tower[2])) / 2;
    EXPECT_NEAR(true_surface(centre), 24, 6.01);
    EXPECT_EQ(is_building(centre), 255);
    const cv::Rect roof =
        cv::Rect(pixel_of(tower[0]), pixel_of(tower[2])) | cv::Rect(pixel_of(tower[1]), pixel_of(tower[3]));
    on_seams += roof.tl() / tile_size == roof.br() / tile_size ? 0 : 1;
  }
  EXPECT_GE(on_seams, 4);
  EXPECT_NEAR(cv::mean(true_surface, roofs_of("barns"))[0], 8.25, 0.5);
  EXPECT_NEAR(cv::mean(true_surface, is_tree)[0], 14, 3);
  EXPECT_EQ(cv::norm(true_surface, cv::NORM_INF, ~(is_building | is_tree)), 0);
}

TEST_F(TrueOrtho, ASolidIslandIsTheSameAtAnyJobsAndLeavesNothingBehind) {
  const Arguments small{"--grid", "3x2", "--size", "320x240"};
  simulate(small + Arguments{"--sway", "0.3", "--jobs", "1"});
  ok(Arguments{"capture", "simulate", "same", "--solid", "--true-map", "--sway", "0.3", "--jobs", "3"} +
     small);
  EXPECT_THAT(differences(dir / "shots", dir / "same"), IsEmpty());
  ok(Arguments{"capture", "simulate", "same"} + small);
  ok(Arguments{"capture", "simulate", "painted"} + small);
  EXPECT_THAT(differences(dir / "same", dir / "painted"), IsEmpty());
}

}  // namespace
}  // namespace test
