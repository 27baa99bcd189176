#pragma once

#include <optional>
#include <span>

#include "core/screenshot_name.hpp"
#include "core/tile_index.hpp"
#include "core/units.hpp"

namespace tilewright {

/// The lattice that the cameras stand on.
struct CameraGrid {
  std::int64_t step = 100;  ///< Whole metres, like the names.
  CameraPosition phase;     ///< The camera of tile (0, 0), from 0 to under `step`.

  [[nodiscard]] bool holds(CameraPosition camera) const;
  /// For a camera that the grid holds. Saturates far beyond the limit on coordinates.
  [[nodiscard]] TileIndex tile_of(CameraPosition camera) const;
  [[nodiscard]] CameraPosition camera_of(TileIndex tile) const;
  [[nodiscard]] Metres step_metres() const { return {static_cast<double>(step)}; }
  /// The south-west corner of tile (0, 0), whose centre its camera looks at.
  [[nodiscard]] WorldPoint origin() const;
};

/// The commonest gap between cameras; nothing for a single one. Throws FormatError if x and z have different
/// steps, since tiles are square.
std::optional<std::int64_t> commonest_gap(std::span<const CameraPosition> cameras);

/// The lattice of this step that holds the most cameras.
CameraGrid fit_grid(std::span<const CameraPosition> cameras, std::int64_t step);

/// Of --step. Throws UsageError unless it is whole.
std::int64_t whole_step(Metres step);

}  // namespace tilewright
