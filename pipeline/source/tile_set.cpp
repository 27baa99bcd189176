#include "pipeline/source/tile_set.hpp"

#include <fmt/core.h>

#include "core/image/aspect_ratio.hpp"
#include "core/statistics.hpp"
#include "core/text/text.hpp"
#include "crop/balance/measure_exposure.hpp"
#include "crop/grid/padding.hpp"
#include "crop/sources/mosaic_source.hpp"
#include "crop/sources/tile_set_source.hpp"
#include "pipeline/source/capture_calibration.hpp"

namespace tilewright {
namespace {

/// A tile set with its place in the world.
struct PlacedTiles {
  GridPictures pictures;
  GridShape shape;
  PlacedGrid place;
  bool is_cut_to_ground = true;
};

PerAxis<Pixels> pitch_of(PixelSize tile) { return {{1.0 * tile.width}, {1.0 * tile.height}}; }

/// Places tiles by their map.json. Without one, a tree is taken to be EnfusionMapMaker's.
PlacedTiles place_as_stated(const GridPictures& pictures, const StatedPlace& stated, PixelSize tile,
                            const CropOptions& options) {
  refuse_option(options.first_row.has_value(), "--first-row", pictures.files().folder,
                "a tile set that states its layout");
  const PerAxis<Metres> step = stated.step_with(options);
  const WorldPoint origin =
      options.origin.value_or(stated.origin.value_or(WorldPoint{step.x * -0.5, step.x * -0.5}));
  const bool keeps_place = stated.bounds && !options.step && !options.origin;
  return {pictures,
          {TileRange::around(pictures.cells()), pitch_of(tile)},
          {{origin, step},
           options.map || !keeps_place ? options.map : stated.map,
           stated.bounds.value_or(WorldRect{})},
          keeps_place};
}

/// Whether the map is the whole square of the zoom, from which the tree leaves out empty tiles. It is not if
/// the tiles start in a corner of that square and have the map's shape, or if they are a small part of it.
bool covers_whole_zoom(const std::vector<NamedPosition>& names, int zoom, const GridShape& shape,
                       const Placing& given) {
  if (given.step || !given.map || given.map->extent.width != given.map->extent.height ||
      !shape.pitch.is_square())
    return false;
  const double side = std::ldexp(1.0, zoom);
  const auto [west, east] = std::ranges::minmax(names, {}, &NamedPosition::x);
  const auto [low, high] = std::ranges::minmax(names, {}, &NamedPosition::z);
  if (std::min(west.x, low.z) < 0 || std::max(east.x, high.z) >= side || side > limits::grid_span)
    return false;
  const bool starts_in_corner = west.x == 0 && (low.z == 0 || high.z == side - 1);
  const bool is_most_of_it = 2 * shape.cells.longer_side() > side;
  const PixelSize size{static_cast<int>(shape.size().x.value), static_cast<int>(shape.size().z.value)};
  return is_most_of_it && (!starts_in_corner || !has_shape_of(given.map->extent, size));
}

PlacedTiles place_by_numbers(const GridPictures& unplaced, int zoom, PixelSize tile,
                             const CropOptions& options, WorkFolder& work, const Run& run) {
  std::vector<NamedPosition> names = names_in(unplaced.files());
  std::ranges::copy(names_of_gone_inputs(unplaced.files(), Provenance::Kind::tree_tile, options, work),
                    std::back_inserter(names));
  const FirstRow first_row = choose_first_row(unplaced, options.first_row, options.keeps_suspect, run);
  GridPictures pictures = unplaced.on(counted_grid(names, first_row, /*starts_at_zero=*/false));
  GridShape shape{cells_of(names, pictures.lattice()), pitch_of(tile)};
  require_span_within_limit(pictures, shape.cells);
  shape.padding = find_padding(pictures, shape, tile, Alpha::keep, extent_of(options.map), run);

  const Placing given{options.step, options.origin, options.map};
  if (covers_whole_zoom(names, zoom, shape, given)) {
    const int last = (1 << zoom) - 1;
    run.reporter.note(
        fmt::format("The map is taken to be all {0}x{0} tiles of zoom {1}, of which some are missing; if "
                    "that is wrong, give --step",
                    last + 1, zoom));
    pictures = pictures.on(counted_grid(std::array{NamedPosition{}, NamedPosition{1.0 * last, 1.0 * last}},
                                        first_row, /*starts_at_zero=*/true));
    shape = {{{0, 0}, {last, last}}, shape.pitch};
  }
  return {pictures, shape, place_grid(shape, given, pictures.files().folder, run.reporter)};
}

/// Whether some tile at a padded edge is smaller than the rest.
bool has_short_tiles(const PlacedTiles& placed, PixelSize tile) {
  const TileRange& cells = placed.shape.cells;
  return placed.shape.padding != Padding{} &&
         std::ranges::any_of(placed.pictures.cells(), [&](TileIndex cell) {
           try {
             const bool is_at_edge =
                 cell.x == cells.north_east.x || cell.z == cells.north_east.z || cell.z == cells.south_west.z;
             return is_at_edge && placed.pictures.size_of(cell) != tile;
           } catch (const InputError&) {
             return false;
           }
         });
}

/// The tiles' scale, with the gains that --calibration or the work folder has for them.
Calibration calibration_of_tiles(const PlacedTiles& placed, PixelSize tile, const CropOptions& options,
                                 const WorkFolder& work, bool force) {
  const FirstRow first_row = placed.pictures.lattice().first_row;
  Calibration calibration{.pitch = placed.shape.pitch,
                          .step = placed.place.grid.step,
                          .first_row = first_row == FirstRow::north ? std::optional(first_row) : std::nullopt,
                          .picture_size = tile};
  const auto fits = [&](const Calibration& earlier) {
    return earlier.pitch == calibration.pitch && earlier.first_row.value_or(FirstRow::south) == first_row;
  };
  // Gains do not depend on how many metres a tile spans.
  const auto take_gains = [&](const Calibration& earlier) {
    calibration = with_corrections_of({.pitch = earlier.pitch, .balance = earlier.balance}, calibration);
  };
  if (options.calibration) {
    const Calibration given = read_calibration(*options.calibration);
    if (!fits(given)) {
      throw Error(*options.calibration, "was made for pictures of another size, or with another first row",
                  "Make it again with `tilewright calibrate --balance` from these tiles");
    }
    take_gains(given);
    calibration.sea = given.sea;
  }
  if (work.calibration() && !force && fits(*work.calibration())) take_gains(*work.calibration());
  require_gains_for_shard(calibration, options, work);
  return calibration;
}

Mosaic::Settings balanced_layout(const TileSetInput& source) {
  Mosaic::Settings layout = source.layout;
  if (source.calibration) layout.balance = source.calibration->balance.value_or(Balance{});
  return layout;
}

std::shared_ptr<TileSource> tiles_of_set(const TileSetInput& source) {
  Mosaic::Settings layout = balanced_layout(source);
  if (source.is_mosaic) return std::make_shared<MosaicSource>(source.pictures.value(), std::move(layout));
  return std::make_shared<TileSetSource>(
      source.pictures.value(), TileGrid{source.place.step.x, source.place.origin, layout.frame.width},
      source.tile_size, std::move(layout.balance));
}

}  // namespace

TileSetInput open_tile_set(const FoundTiles& found, const CropOptions& options, WorkFolder& work, bool force,
                           const Run& run) {
  const std::filesystem::path& path = found.files.folder;
  refuse_capture_options_except_balance(options, path, "a " + found.kind);
  ScreenshotFolder files = found.files;
  files.naming.counts_cells = !found.stated;
  const CameraGrid lattice =
      found.stated ? found.stated->lattice : CameraGrid{{1, 1}, {}, files.naming.first_row.value()};
  const GridPictures pictures(std::move(files), lattice, work.journal(), found.unpack);
  const PixelSize tile = commonest(sample_picture_sizes(pictures));
  const PlacedTiles placed = found.stated ? place_as_stated(pictures, *found.stated, tile, options)
                                          : place_by_numbers(pictures, found.zoom, tile, options, work, run);

  const auto& [grid, map, ground, is_scale_assumed] = placed.place;
  const int tile_size = options.tile_size.value_or(tile.width);
  const bool is_within_limits = tile_size >= limits::smallest_tile && tile_size <= limits::largest_tile;
  const bool keeps_tiles = tile.width == tile.height && is_within_limits && grid.step.is_square() &&
                           options.tile_step.value_or(grid.step.x) == grid.step.x &&
                           !has_short_tiles(placed, tile);
  TileSetInput source{
      {found.kind, "tile", path, nullptr, map, placed.is_cut_to_ground ? std::optional(ground) : std::nullopt,
       found.stated ? found.stated->background : std::nullopt, is_scale_assumed, placed.pictures,
       !keeps_tiles, found.files.skipped},
      grid,
      {tile, placed.shape,
       keeps_tiles ? MosaicCut{} : cut_for(placed.shape, grid, options.tile_size, options.tile_step),
       Alpha::keep},
      options.tile_size};
  if (options.corrections.balance)
    source.calibration = calibration_of_tiles(placed, tile, options, work, force);
  source.tiles = tiles_of_set(source);
  return source;
}

TileSetInput balanced(TileSetInput source, std::span<const TileIndex> cells, const Run& run) {
  const Mosaic plain(source.pictures.value(), source.layout);
  std::optional<Balance>& known = source.calibration.value().balance;
  Balance balance = measure_exposure(
      known.value_or(Balance{}), cells, plain.pictures(),
      [&](TileIndex cell) { return plain.cell_alone(cell); }, run);
  if (!balance.shots.empty()) known = std::move(balance);
  source.tiles = tiles_of_set(source);
  return source;
}

SeamReport seams_of(const TileSetInput& source, std::vector<TileIndex> cells, const Run& run) {
  const Mosaic mosaic(source.pictures.value(), balanced_layout(source));
  return measure_seams(
      {source.place, source.layout.frame, {}, [&](TileIndex cell) { return mosaic.cell_alone(cell); }},
      std::move(cells), run);
}

}  // namespace tilewright
