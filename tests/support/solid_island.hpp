#pragma once

#include <ostream>

#include "tests/support/island.hpp"

namespace test {

/// How true one part of a map is.
struct PartScore {
  double placed_pct = 0;  ///< Textured 4 m patches that are found within 0.25 m of where they belong.
  double wrong_pct = 0;   ///< Pixels that show something else.
  int patches = 0;        ///< How many patches `placed_pct` rests on. Without any, it is 0.
};

/// A map against the truth of a solid island, by what the truth shows.
struct OrthoScore {
  PartScore ground;  ///< Without the sea.
  PartScore buildings;
  PartScore towers;  ///< These are among the buildings too.
  PartScore barns;   ///< So are these. Their roofs are blank, so they have few patches.
  PartScore trees;
  PartScore seams;    ///< All land within 2 m of a line halfway between two cameras.
  double detail = 0;  ///< The map's fine contrast on land over the truth's. Blurring lowers it.
};

std::ostream& operator<<(std::ostream& out, const OrthoScore& score);

/// Tests on an island from `capture simulate --solid`, at any step.
class SolidIslandTest : public IslandTest {
 protected:
  void simulate(const Arguments& options);
  /// LOD 0 of a PNG site in the Enfusion layout, on the true map's pixels. Its tiles may have any step and
  /// size.
  [[nodiscard]] cv::Mat3b map_of(const std::string& site) const;
  [[nodiscard]] OrthoScore ortho_score(const cv::Mat3b& map) const;
  [[nodiscard]] OrthoScore ortho_score_of(const std::string& site) const { return ortho_score(map_of(site)); }

  [[nodiscard]] double pixels_per_metre() const { return tile_size / truth["step"].get<double>(); }
  /// Where a point [x, z] is on the true map. Whole numbers are the centres of pixels.
  [[nodiscard]] cv::Point2d pixel_of(const Json& point) const;
  /// A mask of the roofs in one of the truth's lists: "houses", "towers" or "barns".
  [[nodiscard]] cv::Mat1b roofs_of(const std::string& list) const;

  cv::Mat1b is_building;
  cv::Mat1b is_tree;
  cv::Mat1b is_land;
  cv::Mat1f true_surface;  ///< In metres above the sea, with the roofs and the leaves.
};

}  // namespace test
