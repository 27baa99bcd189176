#pragma once

#include <filesystem>

#include "core/tiles/tile_split.hpp"
#include "pipeline/options.hpp"

// With --relief or --delete-screenshots, each screenshot must keep a master of its own. --tile-step is then
// met by splitting the masters when the site is encoded.
namespace tilewright {

/// The split that --tile-step asks for. Throws UsageError, with values that would do, unless it divides
/// `step`.
TileSplit split_for(const CropOptions& options, Metres step, const std::filesystem::path& source);

/// The size to resample the masters to, or nullopt if the rounded pitch will do. Throws UsageError if a
/// master or a tile would pass the limits.
std::optional<int> master_size_for(TileSplit split, Pixels pitch, std::optional<int> tile_size);

}  // namespace tilewright
