#pragma once

#include <memory>

#include "core/tile_flow.hpp"
#include "pipeline/capture_setup.hpp"

namespace tilewright {

/// A command's SOURCE, whichever of the three kinds it is.
struct Input {
  Provenance::Kind kind{};
  std::filesystem::path path;
  std::unique_ptr<CalibratedCapture> screenshots;  ///< Null for the other kinds.
  std::unique_ptr<FrameCheck> frames;
  std::shared_ptr<TileSource> source;
  std::shared_ptr<CorrectedCapture> corrected;  ///< Null without --relief and --balance.
};

// These change nothing on disk.
Input open_screenshots(const std::filesystem::path& path, const CropOptions& options, WorkFolder& work,
                       bool force, const Run& run);
/// Gives screenshots a source that projects them, even if `options` ask for no correction.
void correct(Input& input, const CropOptions& options, WorkFolder& work, const Run& run);
Input open_input(const std::filesystem::path& path, const CropOptions& options, WorkFolder& work, bool force,
                 const Run& run);

}  // namespace tilewright
