#pragma once

#include "core/reporter.hpp"
#include "crop/relief/terrain_relief.hpp"

namespace tilewright {

/// Warns of cameras that stand beyond the heights, and throws Error if all do.
void check_coverage(const Terrain& terrain, std::span<const TileIndex> cameras, Reporter& reporter);

/// Finds how high the cameras were by matching a sample of them and comparing with the terrain. Throws Error
/// if the heights clearly show other ground than the screenshots. Nothing if no screenshots could be matched.
std::optional<CameraHeights> fit_cameras(const Terrain& terrain, std::vector<TileIndex> cameras,
                                         ShotLibrary& shots, const Run& run);

}  // namespace tilewright
