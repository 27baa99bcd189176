#pragma once

#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/reporter.hpp"
#include "core/tile_grid.hpp"
#include "core/units.hpp"

namespace tilewright {

class OrthoSource;

/// The mismatch between two neighbouring tiles.
struct Seam {
  TileIndex tile;  ///< The western or southern one.
  bool runs_north = false;
  WorldPoint middle;
  /// How far apart the two put the same ground, as a root mean square along the seam. Nothing on blank
  /// ground.
  std::optional<Metres> jump;
  double brightness = 0;  ///< By what share they differ on average.
};

struct SeamSurvey {
  TileGrid grid;
  std::vector<Seam> seams;
  std::vector<InputError> damaged;
};

/// Draws each tile a little past its edges, and compares the ground that neighbours then share. It needs no
/// truth. A seam whose screenshots overlap too little is left out.
SeamSurvey survey_seams(const OrthoSource& source, std::vector<TileIndex> tiles, const Run& run);

}  // namespace tilewright
