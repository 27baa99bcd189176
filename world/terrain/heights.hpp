#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/reporter.hpp"
#include "core/units.hpp"

namespace tilewright {

/// Terrain heights on a regular grid, north up.
struct Heights {
  static constexpr Metres highest{1e6};  ///< The limit on input, upward and downward.

  int columns = 0;
  int rows = 0;
  WorldPoint north_west;  ///< The first sample's position.
  Metres cell_x;
  Metres cell_z;
  std::vector<float> samples;  ///< NaN where there is no data.

  /// Bilinear. Nothing more than half a cell beyond the samples, or next to a missing one.
  [[nodiscard]] std::optional<Metres> at(WorldPoint point) const;
  /// The ground's angle from level at a point, in degrees.
  [[nodiscard]] std::optional<Degrees> slope_at(WorldPoint point) const;
};

struct HeightReading {
  std::optional<std::filesystem::path> file;
  std::optional<double> scale;  ///< Metres for each unit. A file that holds_levels needs it.
  Metres offset;                ///< Added after scaling.
  bool flip = false;            ///< The file's first row is the southernmost.
};

/// Any form in docs/topics/world/heights.md. One that has no position of its own covers `extent`.
/// Warns of heights that miss the map. Nothing if no file is given. Throws InputError.
std::optional<Heights> read_heights(const HeightReading& options, const std::optional<Extent>& extent,
                                    Reporter& reporter);

/// Whether a file has whole numbers that need a scale, and not metres: a PNG, a TIFF of integers or an .r16.
/// Throws InputError.
bool holds_levels(const std::filesystem::path& path);

/// Warns if the heights leave a tenth of the map or more uncovered, or have no data on it.
void warn_if_heights_miss(const Heights& heights, const std::filesystem::path& file, const WorldRect& map,
                          Reporter& reporter);

/// A grid of Terrain Builder's is moved to `map_west`. Throws FormatError.
Heights parse_ascii_grid(std::string_view text, Metres map_west = {});

/// The first lines of an Esri ASCII grid, in which -9999 is no data.
std::string ascii_grid_header(int columns, int rows, WorldPoint south_west, Metres cell);

}  // namespace tilewright
