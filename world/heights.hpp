#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/reporter.hpp"
#include "core/units.hpp"

namespace tilewright {

/// Terrain heights on a regular grid, north up.
struct Heights {
  int columns = 0;
  int rows = 0;
  WorldPoint north_west;  ///< The first sample's position.
  Metres cell_x;
  Metres cell_z;
  std::vector<float> samples;  ///< NaN where there is no data.

  /// Bilinear. Nothing more than half a cell beyond the samples, or next to a missing one.
  [[nodiscard]] std::optional<Metres> at(WorldPoint point) const;
  /// The ground's angle from level at a point, in degrees.
  [[nodiscard]] std::optional<double> slope_at(WorldPoint point) const;
};

struct HeightReading {
  std::optional<std::filesystem::path> file;
  std::optional<double> scale;  ///< Metres for each unit. A PNG needs it.
  Metres offset;                ///< Added after scaling.
  bool flip = false;            ///< The file's first row is the southernmost.
};

/// An Esri ASCII grid, or a 16-bit PNG that covers `extent`. Nothing if no file is given. Throws InputError.
std::optional<Heights> read_heights(const HeightReading& options, const std::optional<Extent>& extent,
                                    Reporter& reporter);

/// Throws FormatError.
Heights parse_ascii_grid(std::string_view text);

/// The first lines of an Esri ASCII grid, in which -9999 is no data.
std::string ascii_grid_header(int columns, int rows, WorldPoint south_west, Metres cell);

}  // namespace tilewright
