#pragma once

// Exports the relief that --relief recovered as a grid of heights. Start with write_surface_heights, below.
// JoinedSurfaces turns each tile's depths into heights that agree with its neighbours'.

#include <filesystem>

#include "export/heights/joined_surfaces.hpp"

namespace tilewright {

struct HeightsReport {
  PixelSize size;
  Metres cell;
  Metres highest;
  std::size_t pieces = 0;
};

/// Joins the tiles' surfaces where they meet, and writes them as an Esri ASCII grid with `cell` rounded so
/// that it divides a tile. Pictures show no sea level, so the lowest ground of each connected piece is put at
/// `lowest`. Water and blank ground have no data. Throws Error if nothing was measured, or if the grid would
/// have over 100 million cells.
HeightsReport write_surface_heights(const std::filesystem::path& path, const Surfaces& surfaces, Metres cell,
                                    Metres lowest);

}  // namespace tilewright
