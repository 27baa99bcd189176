#pragma once

#include <optional>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {

/// A map against the simulator's true map.
struct Score {
  double rms_m = 0;           ///< How far textured ground is from where it belongs.
  double unmatched = 0;       ///< The share of it that cannot be recognised.
  double brightness_pct = 0;  ///< How unevenly the land is lit.
  double gain = 0;
};

/// How many pixels from the middle of `area` the `patch` is found, if it is.
std::optional<double> displacement(const cv::Mat1f& patch, const cv::Mat1f& area);

Score score(const cv::Mat& map, const cv::Mat& truth, int tile_size);

/// Tests on a simulated island in "shots", with cameras 100 m apart.
class IslandTest : public ProgramTest {
 protected:
  /// The screenshots are dated an hour back.
  void simulate(const Arguments& options);
  /// A lossless site whose tiles line up with the true map.
  Json build(const std::string& site, const Arguments& options = {});
  /// LOD 0, joined.
  [[nodiscard]] cv::Mat map_of(const std::string& site) const;
  [[nodiscard]] Score score_of(const std::string& site) const {
    return score(map_of(site), true_map, tile_size);
  }
  [[nodiscard]] fs::path shot(int column, int row) const;
  [[nodiscard]] cv::Rect tile(int column, int row) const;

  Json truth;
  cv::Mat true_map;
  int tile_size = 0;
};

}  // namespace test
