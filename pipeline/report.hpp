#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "compress/tone.hpp"
#include "core/error.hpp"
#include "core/shots/skipped_pictures.hpp"
#include "core/tiles/tile_flow.hpp"
#include "crop/calibration.hpp"
#include "export/site/manifest.hpp"

namespace tilewright {

/// What became of the inputs.
struct SourceReport {
  std::string kind;
  std::string noun;  ///< What messages call one input.
  TileGrid grid;
  std::optional<Calibration> calibration;
  std::size_t inputs = 0;  ///< Screenshots or tiles on the map and in the region, damaged ones too.
  std::size_t off_map = 0;
  std::size_t outside_region = 0;
  std::size_t off_grid = 0;
  /// The pictures that are off the map or outside the region.
  std::vector<SkippedPictures> excluded;
  std::vector<SkippedPictures> skipped;  ///< The pictures that a warning has named.
  bool is_scale_assumed = false;         ///< A pixel was taken for a metre.
  std::size_t holes = 0;  ///< Places without a tile on the map, or else in the captured rectangle.
  std::size_t kept = 0;   ///< Masters whose input is gone and has no tombstone.
  std::size_t pruned = 0;
  std::size_t deleted = 0;
  std::size_t set_aside = 0;     ///< Masters that `restore` can bring back.
  std::size_t replaced = 0;      ///< Those of them that made way for a new picture.
  std::size_t still_needed = 0;  ///< Screenshots that were not deleted, for a neighbour's sake.
  std::vector<NamedPosition> filled;
  std::size_t without_neighbours = 0;  ///< Tiles that were made after a neighbour's screenshot was gone.
};

struct SiteReport {
  Manifest manifest;
  std::size_t tiles = 0;
  std::size_t written = 0;
  std::size_t removed = 0;
  std::size_t skipped_sea = 0;
  std::optional<ToneLevels> levels;  ///< With --auto-tone, the black and white points that were used.
};

/// What a tile command did, or in a dry run would do.
struct Report {
  std::optional<SourceReport> source;
  std::size_t leaves = 0;  ///< LOD 0 tiles.
  std::size_t leaves_made = 0;
  std::size_t parents_made = 0;
  std::optional<SiteReport> site;
  std::vector<InputError> damaged;
  std::set<std::string> damaged_files;
};

}  // namespace tilewright
