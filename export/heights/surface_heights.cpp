#include "export/heights/surface_heights.hpp"

#include <fmt/format.h>
#include <optional>

#include "core/error.hpp"
#include "core/io/file_writer.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "core/text/text.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {
namespace {

/// At seven bytes a cell, the file stays within what --heights reads.
constexpr std::size_t max_surface_cells = 100'000'000;

void refuse_huge_grid(const std::filesystem::path& path, PixelSize size, TileRange range, Metres step) {
  if (size.area() <= max_surface_cells) return;
  const double cells_that_fit = std::floor(std::sqrt(max_surface_cells / static_cast<double>(range.count())));
  throw Error(path,
              fmt::format("would have {} cells, and the limit is {} million", to_text(size),
                          max_surface_cells / 1'000'000),
              fmt::format("Give --cell {} or more, or leave out far-off screenshots with `crop --map`",
                          std::ceil(step.value / cells_that_fit)));
}

}  // namespace

HeightsReport write_surface_heights(const std::filesystem::path& path, const Surfaces& surfaces, Metres cell,
                                    Metres lowest) {
  const JoinedSurfaces joined(surfaces, lowest);
  if (joined.pieces() == 0)
    throw Error("no surface was recovered, as no neighbouring screenshots matched",
                "Check that the capture shows land");
  std::vector<TileIndex> indices;
  for (const auto& [index, surface] : surfaces.tiles) indices.push_back(index);
  const TileRange range = TileRange::around(indices);
  const int max_cells =
      std::min(TileSurface::nodes - 1, limits::picture_side / std::max(range.columns(), range.rows()));
  const int cells = static_cast<int>(std::clamp(std::round(surfaces.grid.step / cell), 1.0, 1.0 * max_cells));
  HeightsReport report{
      {range.columns() * cells, range.rows() * cells}, surfaces.grid.step / cells, lowest, joined.pieces()};
  refuse_huge_grid(path, report.size, range, surfaces.grid.step);

  const WorldRect ground = surfaces.grid.ground_of(range);
  StagedFile file(path);
  file.append(bytes_of(
      ascii_grid_header(report.size.width, report.size.height, {ground.west, ground.south}, report.cell)));
  for (int row = 0; row < report.size.height; ++row) {
    if (is_stop_requested()) throw Interrupted();
    std::string line;
    for (int column = 0; column < report.size.width; ++column) {
      const std::optional<double> height =
          joined.height_at({range.south_west.x + column / cells, range.north_east.z - row / cells},
                           (column % cells + 0.5) / cells, (row % cells + 0.5) / cells);
      line += height ? fmt::format("{:.2f} ", *height) : "-9999 ";
      report.highest = std::max(report.highest, Metres{rounded_to(height.value_or(lowest.value), 2)});
    }
    line.back() = '\n';
    file.append(bytes_of(line));
  }
  file.finish();
  return report;
}

}  // namespace tilewright
