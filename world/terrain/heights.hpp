#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/reporter.hpp"
#include "core/units.hpp"

// world/terrain/ reads terrain heights from every supported form into one grid. Start with Heights and
// read_heights.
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

  /// The height at a point, interpolated bilinearly. It is nullopt more than half a cell beyond the samples,
  /// or next to a missing one.
  [[nodiscard]] std::optional<Metres> at(WorldPoint point) const;
  /// The ground's angle from level at a point.
  [[nodiscard]] std::optional<Degrees> slope_at(WorldPoint point) const;
};

struct HeightReading {
  std::optional<std::filesystem::path> file;
  std::optional<double> scale;  ///< Metres for each unit. A file that holds_levels needs it.
  Metres offset;                ///< Added after scaling.
  bool flip = false;            ///< The file's first row is the southernmost.
};

/// Reads a file of heights in any supported form, or returns nullopt if none is given. A file without a
/// position of its own covers `extent`. Warns of heights that miss the map. Throws InputError.
std::optional<Heights> read_heights(const HeightReading& options, const std::optional<Extent>& extent,
                                    Reporter& reporter);

/// Whether a file has whole numbers that need a scale, and not metres: a PNG, a TIFF of integers or an .r16.
/// Throws InputError.
bool holds_levels(const std::filesystem::path& path);

/// Warns if the heights leave a tenth of the map or more uncovered, or have no data on it.
void warn_if_heights_miss(const Heights& heights, const std::filesystem::path& file, const WorldRect& map,
                          Reporter& reporter);

/// Parses an Esri ASCII grid. One from Terrain Builder is moved to `map_west`. Throws FormatError.
Heights parse_ascii_grid(std::string_view text, Metres map_west = {});

/// The first lines of an Esri ASCII grid, in which -9999 is no data.
std::string ascii_grid_header(int columns, int rows, WorldPoint south_west, Metres cell);

}  // namespace tilewright
