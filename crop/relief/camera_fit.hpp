#pragma once

#include "core/reporter.hpp"
#include "crop/ortho/shot_library.hpp"
#include "crop/relief/terrain.hpp"

namespace tilewright {

/// Warns of cameras that stand beyond the heights, and throws Error if all do.
void check_coverage(const Terrain& terrain, std::span<const TileIndex> cameras, Reporter& reporter);

/// Finds how high the cameras were, by matching a sample of screenshots and comparing the depths with the
/// terrain. Returns nullopt if none could be matched. Throws Error if the heights clearly show other ground.
std::optional<CameraHeights> fit_cameras(const Terrain& terrain, std::vector<TileIndex> cameras,
                                         ShotLibrary& shots, const Run& run);

}  // namespace tilewright
