#pragma once

#include "cli/world_options.hpp"
#include "pipeline/stages.hpp"

// Each stage's options, which that stage and build both take.
namespace tilewright {

struct TileArguments {
  TileJob job;
  MapChoice map;

  /// Checks what no single option can, and looks the map up.
  const TileJob& resolved();
};

std::vector<Option> capture_options(CropOptions& crop);
std::vector<Option> crop_options(CropOptions& crop);
std::vector<Option> lod_options(LodOptions& lod);
std::vector<Option> compress_options(CompressOptions& compress);
std::vector<Option> tone_options(Tone& tone);
std::vector<Option> rebuild_options(RebuildPolicy& policy);

Option archive_option(bool& archive);
void add_viewer_options(Command& command, ViewerSettings& viewer);

}  // namespace tilewright
