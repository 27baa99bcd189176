#include "capture/simulator/island.hpp"

#include "capture/simulator/drawing.hpp"
#include "capture/simulator/island_colours.hpp"
#include "core/parallel.hpp"

namespace tilewright {
namespace {

/// The cell size: `wanted`, or the finest that fits in `max_cells` and in the 32,767 a side that OpenCV's
/// remap takes.
Metres cell_for(const WorldRect& area, Metres wanted, double max_cells) {
  const double width = (area.east - area.west).value;
  const double height = (area.north - area.south).value;
  return {std::max({wanted.value, std::sqrt(width * height / max_cells), std::max(width, height) / 30'000})};
}

template <typename Function>
Raster<float> sampled(const WorldRect& area, Metres cell, int jobs, Function function) {
  Raster<float> raster(area, cell);
  parallel_for(static_cast<std::size_t>(raster.cells.rows), jobs, [&](std::size_t item) {
    const int row = static_cast<int>(item);
    for (int column = 0; column < raster.cells.cols; ++column) {
      raster.cells(row, column) = static_cast<float>(function(raster.centre_of(column, row)));
    }
  });
  return raster;
}

void raise_trees(Island& island) {
  for (const Tree& tree : island.settlement.trees) {
    const double foot = island.terrain.at(tree.spot);
    paint_disc(island.surface, tree.spot, tree.radius, [&](float& height, Spot place) {
      height = std::max(height, static_cast<float>(foot + tree.height * (1 - 0.4 * place.dot(place))));
    });
  }
}

}  // namespace

Island generate_island(const IslandSettings& settings, int jobs) {
  const WorldRect& visible = settings.visible;
  const Metres detail = cell_for(visible, settings.detail, 90e6);
  const Landform land(settings.area, settings.seed);

  Island island;
  island.settlement = settle(land, settings.area, detail, settings.seed,
                             settings.solid ? std::optional(settings.solid->step) : std::nullopt);
  if (!settings.has_trees) island.settlement.trees.clear();
  island.elevation = sampled(visible, cell_for(visible, std::max(detail, Metres{2}), 4e6), jobs,
                             [&](Spot spot) { return land.elevation(spot); });
  island.terrain = island.elevation;
  island.terrain.cells = cv::Mat(cv::max(island.elevation.cells, 0) * settings.relief.value);
  island.foliage = island.elevation;
  island.foliage.cells = cv::Mat1f(island.elevation.cells.size(), 0.0F);
  if (settings.solid) {
    island.surface = island.terrain;
    island.solids =
        raise_solids(island.settlement, island.terrain, settings.solid->house_height, settings.seed);
  } else {
    island.surface = sampled(visible, cell_for(visible, detail * 2, 16e6), jobs,
                             [&](Spot spot) { return island.terrain.at(spot); });
    if (settings.relief > Metres{0}) raise_trees(island);
    for (const Tree& tree : island.settlement.trees)
      paint_disc(island.foliage, tree.spot, tree.radius, [](float& share, Spot /*place*/) { share = 1; });
  }
  island.colours = Raster<cv::Vec3b>(visible, detail);
  paint_island(island, land, settings.seed, jobs);
  return island;
}

}  // namespace tilewright
