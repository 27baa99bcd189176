#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/grid/grid_pictures.hpp"

namespace tilewright {

/// What a sample of neighbours says of the overlap along one axis.
struct AxisOverlap {
  std::optional<Pixels> width;  ///< Absent unless the pairs agree.
  bool is_sharp = false;        ///< Whether most pairs show no parallax.
  int agreeing = 0;
  Pixels spread;
  int pairs = 0;
  int textured = 0;
};

struct FlatOverlaps {
  PerAxis<AxisOverlap> along;
  std::vector<SampledShot> sampled_shots;
};

/// Measures the overlaps of a grid without parallax. Damaged pictures are skipped.
FlatOverlaps measure_flat_overlaps(const GridPictures& pictures, const Run& run);

/// Rounds a length to whole pixels if it is within the error of matching, and otherwise to three decimals.
Pixels snapped(Pixels length);

}  // namespace tilewright
