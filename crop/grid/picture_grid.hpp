#pragma once

#include <filesystem>

#include "core/reporter.hpp"
#include "core/tiles/tile_index.hpp"
#include "world/map_table.hpp"

namespace tilewright {

/// Where the cells of a grid of pictures lie in the world. A cell is the middle of its picture, one pitch in
/// size.
struct PictureGrid {
  WorldPoint origin;  ///< The south-west corner of cell (0, 0).
  PerAxis<Metres> step;

  [[nodiscard]] WorldRect ground_of(const TileRange& cells) const {
    return {origin.x + step.x * cells.south_west.x, origin.z + step.z * cells.south_west.z,
            origin.x + step.x * (cells.north_east.x + 1), origin.z + step.z * (cells.north_east.z + 1)};
  }
};

/// The pixels along each side of a grid that are not part of the map.
struct Padding {
  int west = 0;
  int east = 0;
  int south = 0;
  int north = 0;

  friend bool operator==(const Padding&, const Padding&) = default;
};

/// A grid of columns and rows, in pixels.
struct GridShape {
  TileRange cells;
  PerAxis<Pixels> pitch;
  Padding padding;

  /// The size of the whole grid, without the padding.
  [[nodiscard]] PerAxis<Pixels> size() const {
    return {pitch.x * cells.columns() - Pixels{1.0 * padding.west + padding.east},
            pitch.z * cells.rows() - Pixels{1.0 * padding.south + padding.north}};
  }
};

/// The options that say where a source lies.
struct Placing {
  std::optional<OneOrTwo<Metres>> step;
  std::optional<WorldPoint> origin;
  std::optional<WorldMap> map;
};

struct PlacedGrid {
  PictureGrid grid;
  std::optional<WorldMap> map;  ///< The given map, which --origin may have moved.
  WorldRect ground;             ///< What the pictures cover, without the padding.
  bool is_scale_assumed = false;
};

/// Puts a grid in the world. Its scale comes from the step, or else it covers the map exactly, or else a
/// pixel is a metre. Throws an Error about `source` if the grid does not have the map's shape.
PlacedGrid place_grid(const GridShape& shape, const Placing& given, const std::filesystem::path& source,
                      Reporter& reporter);

}  // namespace tilewright
