#pragma once

#include "core/reporter.hpp"
#include "export/site/published_tiles.hpp"

namespace tilewright {

struct MosaicOptions {
  static constexpr int default_side = 16'000;
  static constexpr int default_quality = 85;

  std::filesystem::path output;     ///< Its extension chooses the format.
  std::optional<int> lod;           ///< The finest that fits in `default_side` unless told.
  std::optional<WorldRect> region;  ///< All of the bounds that has tiles unless told.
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
