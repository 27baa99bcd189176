#pragma once

#include "cli/options/world_options.hpp"
#include "pipeline/stages.hpp"

// Each stage's options, which that stage and build both take.
namespace tilewright {

struct TileArguments {
  TileJob job;
  MapChoice map;
  std::optional<std::filesystem::path> plan;

  /// One set of options says how to read the heights of --relief, --shade and the viewer.
  HeightReading& heights() { return job.viewer.overlays.boundary.heights; }

  /// Checks what no single option can, and looks the map up.
  const TileJob& resolved(Reporter& reporter);
};

/// Which screenshots there are.
std::vector<Option> screenshot_options(TileArguments& arguments);
Option pitch_option(CropOptions& crop);
Option origin_option(CropOptions& crop);
Option tile_step_option(CropOptions& crop);
Option region_option(CropOptions& crop);
std::vector<Option> correction_options(Corrections& corrections);
/// All that shapes a tile.
std::vector<Option> cutting_options(TileArguments& arguments);
std::vector<Option> crop_options(TileArguments& arguments);
std::vector<Option> lod_options(LodOptions& lod);
std::vector<Option> compress_options(CompressOptions& compress);
std::vector<Option> shade_options(ShadeOptions& shade);
std::vector<Option> tone_options(Tone& tone);
std::vector<Option> rebuild_options(RebuildPolicy& policy);

Option archive_option(bool& archive);
void add_viewer_options(Command& command, ViewerSettings& viewer);

}  // namespace tilewright
