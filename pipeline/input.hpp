#pragma once

#include <memory>

#include "core/tile_flow.hpp"
#include "pipeline/capture_setup.hpp"

namespace tilewright {

/// A command's SOURCE, whichever of the three kinds it is.
struct Input {
  Provenance::Kind kind{};
  std::filesystem::path path;
  std::unique_ptr<const CalibratedCapture> screenshots;  ///< Null for the other kinds.
  std::unique_ptr<TileSource> source;
};

// These change nothing on disk.
Input open_screenshots(const std::filesystem::path& path, const CropOptions& options, WorkFolder& work,
                       bool force, const Run& run);
Input open_input(const std::filesystem::path& path, const CropOptions& options, WorkFolder& work, bool force,
                 const Run& run);

}  // namespace tilewright
