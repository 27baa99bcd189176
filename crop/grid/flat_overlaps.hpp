#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/grid/grid_pictures.hpp"

namespace tilewright {

/// What a sample of neighbours says of the overlap along one axis.
struct AxisOverlap {
  std::optional<Pixels> width;  ///< Nothing unless the pairs agree.
  bool is_sharp = false;        ///< It shows no parallax.
  int agreeing = 0;
  Pixels spread;
  int pairs = 0;
  int textured = 0;
};

struct FlatOverlaps {
  PerAxis<AxisOverlap> along;
  std::vector<SampledShot> sampled_shots;
};

/// Measures the overlaps of a grid without parallax. Damaged pictures are passed over.
FlatOverlaps measure_flat_overlaps(const GridPictures& pictures, const Run& run);

/// A length that is within the measurements' error of a whole number of pixels is that number.
Pixels snapped(Pixels length);

}  // namespace tilewright
