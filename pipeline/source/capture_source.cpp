#include "pipeline/source/capture_source.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "crop/balance/measure_exposure.hpp"
#include "crop/grid/padding.hpp"
#include "crop/sources/mosaic_source.hpp"
#include "pipeline/source/capture_calibration.hpp"
#include "pipeline/source/capture_split.hpp"
#include "pipeline/source/grad_meh.hpp"

namespace tilewright {
namespace {

/// A browser is slow with large tiles, so larger cells are cut up, unless their screenshots may be deleted.
constexpr Pixels largest_uncut_cell{1024};
/// With less overlap than this, a picture cannot supply the pixels that enlarging needs beyond its cell.
constexpr Pixels overlap_for_enlarging{4};
/// A mosaic's seams are compared in a margin of a tenth of a cell, and of at least 4 pixels if the overlap
/// has them.
constexpr int seam_margins_per_cell = 10;
constexpr int least_seam_margin = 4;

/// A capture on its lattice, with its pitch. Its place is not set yet.
struct PitchedCapture {
  Capture capture;
  Calibration calibration;
};

/// Takes the default map from an export of grad_meh, which says which world it covers.
CropOptions with_grad_meh(CropOptions options, const ScreenshotFolder& files, Reporter& reporter) {
  const std::optional<WorldMap> map = map_of_grad_meh(files, reporter);
  if (map && !options.map) options.map = map;
  return options;
}

PitchedCapture with_pitch_on(const CameraGrid& lattice, const FoundCapture& found, const CropOptions& options,
                             const WorkFolder& work, bool force, const Run& run) {
  const GridPictures pictures = found.pictures.on(lattice);
  const ScreenshotFolder& files = pictures.files();
  const Capture capture{
      pictures, choose_frame(found, pictures, options, work),
      files.naming.is_prefixed() ? read_camera_log(files.folder, files.prefix) : CameraLog{}};
  const Calibration calibration = choose_pitch(capture, found, options, work, force, run);
  require_pitch_in_frame(calibration.pitch, capture.frame, files.folder);
  return {capture, calibration};
}

PitchedCapture with_pitch(const FoundCapture& found, const CropOptions& options, const WorkFolder& work,
                          bool force, const Run& run) {
  if (found.pictures.files().naming.counts_cells) {
    const std::optional<FirstRow> given = options.first_row || !found.given_calibration
                                              ? options.first_row
                                              : found.given_calibration->first_row.value_or(FirstRow::south);
    const CameraGrid lattice = counted_lattice(
        found, choose_first_row(found.pictures, given, options.keeps_suspect && options.first_row, run));
    require_span_within_limit(found.pictures.on(lattice), cells_of(found.names, lattice));
    return with_pitch_on(lattice, found, options, work, force, run);
  }
  const std::vector<CameraGrid> lattices = lattices_in_metres(found, options, work.calibration());
  try {
    return with_pitch_on(lattices.front(), found, options, work, force, run);
  } catch (const Error&) {
    if (lattices.size() == 1) throw;
    return with_pitch_on(lattices.back(), found, options, work, force, run);
  }
}

GridShape shape_of(const PitchedCapture& pitched, const FoundCapture& found, const CropOptions& options,
                   const Run& run) {
  const auto& [capture, calibration] = pitched;
  const Naming& naming = capture.files().naming;
  GridShape shape{cells_of(found.names, capture.lattice()), calibration.pitch};
  if (naming.starts_at_zero) shape.cells = shape.cells.joined(cells_of({NamedPosition{}}, capture.lattice()));
  const auto is_whole = [](Pixels length) { return length.value == std::round(length.value); };
  const bool needs_whole_cells = options.corrections.has_relief() || options.delete_screenshots ||
                                 (found.has_only_copies && naming.is_prefixed());
  if (naming.counts_cells && is_whole(shape.pitch.x) && is_whole(shape.pitch.z) && !needs_whole_cells)
    shape.padding = find_padding(capture, shape, capture.frame, Alpha::ignore,
                                 options.step ? std::nullopt : extent_of(options.map), run);
  return shape;
}

/// Whether the names are positions in metres. <prefix>_<x>_<z> with a step of 1 counts as such while nothing
/// says otherwise.
bool is_placed_by_names(const Capture& capture, const GridShape& shape, const Placing& given) {
  const Naming& naming = capture.files().naming;
  const bool has_other_step = given.step && given.step->x != Metres{1};
  return !naming.counts_cells || (naming.is_prefixed() && !naming.has_one_height && !has_other_step &&
                                  !given.map && capture.lattice().first_row == FirstRow::south &&
                                  shape.pitch.is_square() && shape.padding == Padding{});
}

Placing placing_for(const FoundCapture& found, const CropOptions& options) {
  Placing given{options.step, options.origin, options.map};
  if (!given.step && !given.map && found.given_calibration && found.given_calibration->step)
    given.step = {found.given_calibration->step->x, found.given_calibration->step->z};
  return given;
}

PlacedGrid placed_by_names(const Capture& capture, const GridShape& shape, const CropOptions& options,
                           Reporter& reporter) {
  if (capture.files().naming.counts_cells)
    reporter.note(
        "The numbers in the names rise by 1, and are taken for metres. If they are columns and rows, --step "
        "or --extent gives their scale");
  PictureGrid grid = place_by_names(capture.lattice(), options.map);
  grid.origin = options.origin.value_or(grid.origin);
  return {grid, options.map, grid.ground_of(shape.cells)};
}

/// How to cut tiles across the pictures, or nullopt if each picture can make one tile.
std::optional<MosaicCut> choose_cut(const Capture& capture, const GridShape& shape,
                                    const CropOptions& options, bool has_only_copies) {
  const auto& [origin, step] = capture.place;
  const Naming& naming = capture.files().naming;
  const bool needs_own_tiles = options.corrections.has_relief() || options.delete_screenshots;
  const bool keeps_own_masters = needs_own_tiles || (has_only_copies && naming.is_prefixed());
  const bool is_large = shape.pitch.x.value > limits::largest_tile ||
                        (!naming.is_prefixed() && shape.pitch.x > largest_uncut_cell && !needs_own_tiles);
  if (!shape.pitch.is_square() || !step.is_square() || shape.padding != Padding{} ||
      (options.tile_step.value_or(step.x) != step.x && !keeps_own_masters) || is_large)
    return cut_for(shape, capture.place, options.tile_size, options.tile_step);

  const Pixels overlap = Pixels{1.0 * std::min(capture.frame.width, capture.frame.height)} - shape.pitch.x;
  const bool is_enlarged =
      options.tile_size > std::lround(shape.pitch.x.value) && overlap < overlap_for_enlarging;
  return is_enlarged && !keeps_own_masters
             ? std::optional(cut_for(shape, capture.place, options.tile_size, step.x))
             : std::nullopt;
}

void refuse_options_without_meaning(const CaptureSource& source, const CropOptions& options,
                                    const WorkFolder& work) {
  const Capture& capture = *source.capture;
  const Corrections& corrections = options.corrections;
  constexpr std::string_view cut_across =
      "cut across its pictures, since its cells are oblong, padded or too large";
  refuse_option(source.cut && corrections.has_relief(), "--relief", source.path, cut_across);
  refuse_option(source.cut && options.delete_screenshots, "--delete-screenshots", source.path, cut_across);
  refuse_option(options.delete_screenshots &&
                    (!capture.files().naming.is_prefixed() || capture.lattice().first_row == FirstRow::north),
                "--delete-screenshots", source.path, "not named <prefix>_<x>_<z> with z growing north");
  require_gains_for_shard(source.calibration, options, work);
}

/// Warns and returns false if the screenshots were not taken with the capture plan's camera.
bool check_against_plan(const Capture& capture, const Calibration& calibration, const CropOptions& options,
                        Reporter& reporter) {
  if (!options.plan) return true;
  const std::optional<std::string> fault = camera_fault(
      *options.plan, has_whole_screenshot(capture.files()) ? std::optional(capture.frame) : std::nullopt,
      calibration.measurement ? std::optional(calibration.pitch.x) : std::nullopt);
  if (fault) reporter.warn(*fault + (options.delete_screenshots ? ". No screenshot is deleted" : ""));
  return !fault;
}

std::vector<SkippedPictures> skipped_in(const Capture& capture) {
  const auto [east, north] = capture.lattice().step;
  SkippedPictures off_grid{
      fmt::format("off the {} m grid of the rest",
                  east == north ? fmt::format("{}", east) : fmt::format("{} by {}", east, north)),
      "--step sets another"};
  for (const auto& [camera, shot] : capture.files().shots) {
    if (!shot.file.empty() && !capture.lattice().holds(camera)) off_grid.files.push_back(shot.file);
  }
  std::vector<SkippedPictures> groups = capture.files().skipped;
  if (!off_grid.files.empty()) groups.push_back(std::move(off_grid));
  return groups;
}

Mosaic::Settings mosaic_settings(const CaptureSource& source, const MosaicCut& cut,
                                 std::optional<Balance> balance) {
  return {source.capture->frame, source.shape, cut, Alpha::ignore, source.crop.check, std::move(balance)};
}

std::shared_ptr<TileSource> tiles_of(const CaptureSource& source, std::optional<Balance> balance) {
  if (source.cut)
    return std::make_shared<MosaicSource>(
        *source.capture, mosaic_settings(source, *source.cut, std::move(balance)), source.crop.is_unchecked);
  if (source.corrected) return source.corrected->source(std::move(balance));
  return std::make_shared<ScreenshotSource>(*source.capture, source.crop);
}

Balance measure_balance(const CaptureSource& source, std::span<const TileIndex> cells, const Run& run) {
  const Mosaic plain(*source.capture, mosaic_settings(source, {}, std::nullopt));
  // Only a mosaic knows the padding, and the short pictures that a map may end with.
  if (!source.cut || !plain.settings().abuts()) return source.corrected->balance(cells, run);
  return measure_exposure(
      source.calibration.balance.value_or(Balance{}), cells, *source.capture,
      [&](TileIndex cell) { return plain.cell_alone(cell); }, run);
}

std::optional<Balance> balance_for(const CaptureSource& source, const CropOptions& options) {
  return options.corrections.balance ? std::optional(source.calibration.balance.value_or(Balance{}))
                                     : std::nullopt;
}

}  // namespace

EarlierMasters earlier_masters(const Capture& capture, WorkFolder& work) {
  MasterStore* masters = work.masters();
  if (masters == nullptr) return {};
  const auto input = [masters, &capture](TileIndex tile) -> std::optional<Digest> {
    const std::optional<MasterLabel> label = masters->label_of({0, tile});
    if (!label || label->from.camera() != capture.lattice().camera_of(tile)) return std::nullopt;
    return label->input;
  };
  const auto pixels = [masters, input](TileIndex tile) -> std::optional<TilePixels> {
    try {
      return input(tile) ? std::optional(masters->load({0, tile})) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;  // The walk reports a damaged master.
    }
  };
  return {input, pixels};
}

CaptureSource open_capture(ScreenshotFolder files, const CropOptions& given_options, WorkFolder& work,
                           bool force, const Run& run) {
  const CropOptions options = with_grad_meh(given_options, files, run.reporter);
  const FoundCapture found = find_capture(std::move(files), options, work);
  const PitchedCapture unplaced = with_pitch(found, options, work, force, run);
  const GridShape shape = shape_of(unplaced, found, options, run);
  const Placing placing = placing_for(found, options);
  const std::filesystem::path& folder = found.pictures.files().folder;
  const bool is_by_names = is_placed_by_names(unplaced.capture, shape, placing);
  const PlacedGrid placed = is_by_names ? placed_by_names(unplaced.capture, shape, options, run.reporter)
                                        : place_grid(shape, placing, folder, run.reporter);

  const auto capture = std::make_shared<const Capture>(
      Capture{unplaced.capture, unplaced.capture.frame, unplaced.capture.log, placed.grid});
  const std::optional<MosaicCut> cut = choose_cut(*capture, shape, options, found.has_only_copies);
  const TileSplit split = cut ? TileSplit{} : split_for(options, placed.grid.step.x, folder);
  const auto frames = std::make_shared<FrameCheck>(*capture);
  const bool has_checks = !capture->files().naming.is_cut_from_map;
  CaptureSource source{
      {.kind = "screenshots",
       .noun = has_checks ? "screenshot" : "picture",
       .path = folder,
       .map = placed.map,
       .ground = cut ? std::optional(placed.ground) : std::nullopt,
       .is_scale_assumed = placed.is_scale_assumed,
       .pictures = *capture,
       .is_mosaic = cut.has_value(),
       .skipped = skipped_in(*capture),
       .split = split},
      capture,
      with_grid_and_corrections(unplaced.calibration, *capture, found, work, force),
      shape,
      cut,
      {shape.pitch, master_size_for(split, shape.pitch.x, options.tile_size),
       is_by_names ? options.origin : placed.grid.origin,
       has_checks && !options.keeps_suspect ? frames.get() : nullptr, has_checks && options.keeps_suspect},
      check_against_plan(*capture, unplaced.calibration, options, run.reporter),
      frames};
  refuse_options_without_meaning(source, options, work);
  if (options.corrections.any()) {
    source.corrected = std::make_shared<const CorrectedCapture>(
        CorrectedCapture::Inputs{*capture, source.crop, options.corrections, extent_of(source.map),
                                 earlier_masters(*capture, work)},
        source.calibration, Run{run.jobs, options.watching.about("corrections", run.reporter)});
    source.calibration = source.corrected->calibration();
  }
  source.tiles = tiles_of(source, balance_for(source, options));
  return source;
}

CaptureSource balanced(CaptureSource source, std::span<const TileIndex> cells, const Run& run) {
  const Balance balance = measure_balance(source, cells, run);
  if (!balance.shots.empty()) source.calibration.balance = balance;
  source.tiles = tiles_of(source, balance);
  return source;
}

SeamReport seams_of(const CaptureSource& source, const CropOptions& options, std::vector<TileIndex> cells,
                    const Run& run) {
  const Capture& capture = *source.capture;
  const PerAxis<bool> has_rims = capture.compares_rims(source.shape.pitch);
  CropSettings crop = source.crop;
  crop.tile_size.reset();  // The jumps are the same, and smaller tiles would only blur the measurement.
  // A plain crop is a projection onto level ground at a whole pitch.
  if (!source.cut && !options.corrections.any() && !options.tile_size)
    crop.pitch = {{std::round(crop.pitch.x.value)}, {std::round(crop.pitch.z.value)}};
  Mosaic::Settings settings = mosaic_settings(source, {}, balance_for(source, options));
  settings.shape.pitch = crop.pitch;
  // Crops have no rims, and yet too little overlap for a projection's margin.
  const bool is_narrow = capture.frame.width < crop.pitch.x.value * (1 + 1.0 / seam_margins_per_cell);
  if (options.corrections.has_relief() || !(source.cut || has_rims.x || has_rims.z || is_narrow)) {
    Reporter silent;  // The warnings about the heights were given when the source was opened.
    const CorrectedCapture projected({capture, crop, options.corrections, extent_of(source.map), {}},
                                     source.calibration, {run.jobs, silent});
    return projected.seams(balance_for(source, options), std::move(cells), run);
  }

  const Mosaic mosaic(capture, settings);
  const PixelSize cell{static_cast<int>(std::lround(crop.pitch.x.value)),
                       static_cast<int>(std::lround(crop.pitch.z.value))};
  const auto margin_for = [](int side, int frame) {
    return std::min(std::max(least_seam_margin, side / seam_margins_per_cell), (frame - side) / 2);
  };
  const PixelSize margin{margin_for(cell.width, capture.frame.width),
                         margin_for(cell.height, capture.frame.height)};
  return measure_seams({capture.place, cell, margin,
                        [&](TileIndex tile) {
                          return settings.abuts() ? mosaic.cell_alone(tile)
                                                  : mosaic.with_margin(tile, margin);
                        }},
                       std::move(cells), run);
}

}  // namespace tilewright
