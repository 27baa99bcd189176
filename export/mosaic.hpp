#pragma once

#include "core/reporter.hpp"
#include "export/site/published_tiles.hpp"

// export/ writes everything of a site but its tiles, and converts finished sites. Start at
// viewer/viewer_files.hpp for the page and at site/manifest.hpp for map.json. overlays/ makes the GeoJSON,
// archive/ the PMTiles and MBTiles files, heights/ the elevation export, and this header one picture of the
// whole map.
namespace tilewright {

struct MosaicOptions {
  static constexpr int default_side = 16'000;
  static constexpr int default_quality = 85;

  std::filesystem::path output;     ///< Its extension chooses the format.
  std::optional<int> lod;           ///< The default is the finest that fits in `default_side`.
  std::optional<WorldRect> region;  ///< The default is the part of the map that has tiles.
  int quality = default_quality;
};

struct MosaicReport {
  int lod = 0;
  PixelSize size;
  WorldRect bounds;
  double metres_per_pixel = 0;
  std::filesystem::path world_file;
};

/// Joins one level's tiles into a picture, holding two rows of them, and writes a world file beside it.
MosaicReport write_mosaic(const PublishedTiles& site, const MosaicOptions& options, const Run& run);

}  // namespace tilewright
