#pragma once

#include <array>
#include <map>
#include <span>

#include "core/shots/naming.hpp"
#include "core/tiles/tile_index.hpp"
#include "core/units.hpp"

namespace tilewright {

/// The lattice that the numbers in the names lie on. It turns a name into a cell, whose x grows east and z
/// north, and knows nothing of the world or of pixels.
struct CameraGrid {
  PerAxis<double> step{100, 100};  ///< In the names' own units.
  NamedPosition phase;             ///< The name of cell (0, 0).
  FirstRow first_row = FirstRow::south;
  /// The names that stand for a cell though their decimals were cut short, as 33.3 does for a third of 100.
  std::map<TileIndex, NamedPosition> inexact;

  [[nodiscard]] bool holds(NamedPosition camera) const;

  /// The cell nearest to a name. It saturates far beyond the limit on coordinates.
  [[nodiscard]] TileIndex tile_of(NamedPosition camera) const;
  [[nodiscard]] NamedPosition camera_of(TileIndex tile) const;

  /// Identifies the lattice in a master's recipe.
  [[nodiscard]] std::array<std::int64_t, 3> key() const;
};

/// The commonest gap between cameras over both axes together, or nullopt for a single camera.
std::optional<double> commonest_gap(std::span<const NamedPosition> cameras);

/// The commonest gap along each axis, or nullopt unless the two clearly differ.
std::optional<PerAxis<double>> unequal_gaps(std::span<const NamedPosition> cameras);

/// The lattice of this step that holds the most cameras, or the one through `phase`.
CameraGrid fit_grid(std::span<const NamedPosition> cameras, PerAxis<double> step,
                    FirstRow first_row = FirstRow::south, std::optional<NamedPosition> phase = {});

/// The lattice of columns and rows whose south-west picture is cell (0, 0). `names` must not be empty. With
/// `starts_at_zero`, column and row 0 count even if they have no picture.
CameraGrid counted_grid(std::span<const NamedPosition> names, FirstRow first_row, bool starts_at_zero);

}  // namespace tilewright
