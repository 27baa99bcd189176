#pragma once

#include "crop/grid/grid_pictures.hpp"
#include "pipeline/options.hpp"

namespace tilewright {

/// Where a tile set says that it lies.
struct StatedPlace {
  CameraGrid lattice{{1, 1}};
  std::optional<Metres> step;
  std::optional<WorldPoint> origin;
  std::optional<WorldMap> map;
  std::optional<WorldRect> bounds;
  std::optional<Colour> background;

  /// --step, or else the stated step, or else the default.
  [[nodiscard]] PerAxis<Metres> step_with(const CropOptions& options) const {
    const Metres own = step.value_or(TileGrid{}.step);
    return options.given_step().value_or(PerAxis<Metres>{own, own});
  }
};

/// The finest level of an existing tile set.
struct FoundTiles {
  std::string kind;
  ScreenshotFolder files;  ///< The tiles, by column and row.
  Unpack unpack;
  int zoom = 0;
  /// Unset for another tool's <zoom>/<x>/<y>, which is placed like any grid of columns and rows.
  std::optional<StatedPlace> stated;
};

/// Finds an archive or a tree of the enfusion layout. Neither can be mistaken for another kind of source.
std::optional<FoundTiles> find_stored_tiles(const std::filesystem::path& path, const CropOptions& options);

/// Finds a <zoom>/<x>/<y> tree or a site with one, unless the pictures in `named` are likelier to be the
/// source.
std::optional<FoundTiles> find_zoom_tree(const ScreenshotFolder& named, const CropOptions& options);

}  // namespace tilewright
