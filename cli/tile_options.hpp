#pragma once

#include "cli/command.hpp"
#include "pipeline/stages.hpp"

// Each stage's options, which that stage and build both take.
namespace tilewright {

struct TileArguments {
  TileJob job;
  MapChoice map;

  /// Checks what no single option can, and looks the map up.
  const TileJob& resolved();
};

std::vector<Option> map_options(MapChoice& map);
std::vector<Option> capture_options(CropOptions& crop);
std::vector<Option> crop_options(CropOptions& crop);
std::vector<Option> lod_options(LodOptions& lod);
std::vector<Option> compress_options(CompressOptions& compress);
std::vector<Option> tone_options(Tone& tone);
std::vector<Option> viewer_options(ViewerSettings& viewer);
std::vector<Option> rebuild_options(RebuildPolicy& policy);

Option maps_option(MapChoice& map);

}  // namespace tilewright
