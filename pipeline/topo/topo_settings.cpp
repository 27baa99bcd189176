#include "pipeline/topo/topo_settings.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// The page's zoom at which a pixel covers `pixel`. Its zoom 0 shows the coarsest level pixel for pixel.
double page_zoom_at(Metres pixel, const Manifest& page) {
  return page.levels - 1 + std::log2(page.grid.metres_per_pixel() / pixel.value);
}

std::optional<Shade> shade_of_picture(const ShadeOptions& options, const WorldRect& bounds) {
  if (!options.picture) return std::nullopt;
  const Extent extent{bounds.east - bounds.west, bounds.north - bounds.south, {bounds.west, bounds.south}};
  return Shade(shade_from_picture(*options.picture, extent, options.levels), options.strength);
}

void note_options_without_effect(const TileJob& job, Reporter& reporter) {
  const CompressOptions& compress = job.compress;
  if (job.lod.levels && compress.layout == Layout::xyz)
    reporter.note("--levels applies only to --layout enfusion");
  if (compress.finds_tone) reporter.note("--auto-tone applies only to imagery");
  if (compress.sea_tolerance) reporter.note("--sea-tolerance applies only to imagery");
  if (compress.shade.levels && !compress.shade.picture)
    reporter.note("On a topographic map, --shade-levels applies only to --shade PICTURE");
}

TileLayout topo_layout(const TileJob& job, const WorkState& grid) {
  if (job.compress.layout == Layout::xyz) return TileLayout::xyz(grid.tiles, grid.tiles);
  return TileLayout::enfusion(job.lod.levels.value_or(LodOptions::default_levels));
}

}  // namespace

WorkState topo_grid(const TileJob& job, const TopoOptions& options, const std::optional<WorldMap>& map,
                    const Heights& heights) {
  const WorldRect bounds = map ? map->extent.rect() : ground_of_heights(heights);
  const int tile_size = job.crop.tile_size.value_or(TopoOptions::default_tile_size);
  // The top tile starts in the middle of a tile of its own scale, which must be between two pixels.
  if (tile_size % 2 != 0) throw UsageError("--tile-size must be even for a topographic map");
  WorkState state{.grid = {options.resolution * tile_size, {bounds.west, bounds.south}, tile_size},
                  .map = map};
  state.tiles = state.grid.tiles_over(bounds);
  state.ground = bounds;
  if (state.tiles.count() == 0)
    throw UsageError(
        fmt::format("at a --resolution of {} m the map is less than a pixel", options.resolution.value));
  if (state.tiles.longer_side() > limits::grid_span || state.tiles.count() > limits::drawn_tiles) {
    throw Error(
        fmt::format("at {} m a pixel the map would be {}x{} tiles, and the limit is {} a side and {} in all",
                    options.resolution.value, state.tiles.columns(), state.tiles.rows(), limits::grid_span,
                    counted(limits::drawn_tiles, "tile")),
        "Give a larger --resolution, or check the extent");
  }
  return state;
}

SheetSettings sheet_settings(const TileJob& job, const TopoOptions& options, const WorkState& grid,
                             const std::optional<Manifest>& page, Reporter& reporter) {
  const CompressOptions& compress = job.compress;
  const int levels = topo_layout(job, grid).pyramid().levels_with_cap();
  return {.bounds = grid.bounds(),
          .pixel = options.resolution,
          .levels = levels,
          .contour_interval = options.contour_interval,
          .sea_level = compress.sea_level,
          .shade_strength = compress.shade.picture ? 0 : compress.shade.strength / ShadeOptions{}.strength,
          .is_transparent = options.is_transparent,
          .open_sea = compress.skip_sea ? compress.background : std::nullopt,
          .styles = read_styles(job.viewer.styles, reporter),
          .finest_zoom = page ? page_zoom_at(options.resolution, *page) : levels - 1};
}

SiteTiles topo_encoding(const TileJob& job, const TopoOptions& options, const WorkState& grid,
                        const Sheet& sheet, Reporter& reporter) {
  note_options_without_effect(job, reporter);
  const CompressOptions& compress = job.compress;
  Encoding encoding = compress.encoding;
  encoding.quality = encoding.quality.value_or(TopoOptions::default_quality);
  encoding.subsample_chroma = encoding.subsample_chroma.value_or(false);
  encoding.keeps_alpha = options.is_transparent;
  if (options.is_transparent && encoding.format == TileFormat::jpg) encoding.format = TileFormat::png;

  Colour background = compress.background.value_or(toned(encoding.tone, sheet.surroundings()));
  if (compress.skip_sea && sheet.summary().sea_bed != SeaBed::none)
    background = toned(encoding.tone, sheet.open_sea_colour());
  // Pale lines need a dark page where they are seen alone.
  if (options.is_transparent) background = compress.background.value_or(CompressOptions::default_background);
  return {topo_layout(job, grid),
          encoding,
          background,
          {},
          grid.grid,
          shade_of_picture(compress.shade, grid.bounds()),
          std::nullopt};
}

}  // namespace tilewright
