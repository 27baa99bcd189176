#pragma once

#include "world/terrain/heights.hpp"

// Where a file's samples lie in the world.
namespace tilewright {

/// Arma 3's Terrain Builder puts a map's west edge at easting 200,000. Any other easting stays as it is.
Metres without_terrain_builder_easting(Metres easting, Metres map_west);
/// Removes Terrain Builder's easting from a grid whose edge is at its first sample, or half a cell before
/// that.
void move_from_terrain_builder(Heights& heights, Metres map_west);

/// Spreads the samples of a file that has no position over the map, as cells or as vertices. Throws
/// FormatError if the shapes differ.
void spread_over(Heights& heights, const Extent& extent);

/// The size of a headerless grid of `count` samples that has the map's shape. Throws FormatError.
PixelSize size_for_shape(std::uint64_t count, const Extent& extent);

/// Throws FormatError if the cells or the corner are beyond the limits of a world.
void require_sane_place(const Heights& heights);

void flip_rows(Heights& heights);

}  // namespace tilewright
