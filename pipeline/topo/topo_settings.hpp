#pragma once

#include "pipeline/layers/layered_site.hpp"
#include "pipeline/topo/topo.hpp"
#include "topo/sheet.hpp"

// Turns the options of `topo` into the settings of the grid, the sheet and the encoder.
namespace tilewright {

/// The layer's tiles, over the map or else over the heights. Throws Error if they would be too many.
WorkState topo_grid(const TileJob& job, const TopoOptions& options, const std::optional<WorldMap>& map,
                    const Heights& heights);

/// `page` is the map.json that the page takes its zooms from, if that is not the layer's own.
SheetSettings sheet_settings(const TileJob& job, const TopoOptions& options, const WorkState& grid,
                             const std::optional<Manifest>& page, Reporter& reporter);

/// All but the tiles that --skip-sea leaves out.
SiteTiles topo_encoding(const TileJob& job, const TopoOptions& options, const WorkState& grid,
                        const Sheet& sheet, Reporter& reporter);

}  // namespace tilewright
