#include "cli/options/tile_options.hpp"

#include <fmt/core.h>

#include "cli/options/values.hpp"
#include "core/limits.hpp"

namespace tilewright {

namespace {

Setter auto_or_file(bool& is_auto, std::optional<std::filesystem::path>& file) {
  return [&](const std::string& text) {
    is_auto = equal_ignoring_case(text, "auto");
    file = is_auto ? std::nullopt : std::optional(read_path(text));
  };
}

void follow(CapturePlan plan, CropOptions& crop) {
  if (!crop.prefix) crop.prefix = plan.prefix;
  if (!crop.step) crop.step = {plan.step_metres()};
  if (!crop.corrections.fov) crop.corrections.fov = plan.fov;
  crop.plan = std::move(plan);
}

template <typename Value>
OneOrTwo<Value> read_one_or_two(const std::string& text, double least, double most) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::optional<double> first = parse_number(trimmed(parts.front()));
  const std::optional<double> last = parse_number(trimmed(parts.back()));
  if (parts.size() > 2 || !first || !last || std::min(*first, *last) < least ||
      std::max(*first, *last) > most)
    throw FormatError(fmt::format("a number from {} to {}, or two with a comma between them", least, most));
  return {{*first}, parts.size() == 2 ? std::optional(Value{*last}) : std::nullopt};
}

Setter give_up(GivenUp& given_up) {
  return [&given_up](const std::string& text) {
    if (equal_ignoring_case(text, "all")) {
      given_up.all = true;
    } else {
      const WorldPoint camera = read_point(text);
      given_up.cameras.insert({camera.x.value, camera.z.value});
    }
  };
}

/// The options of units were read into `heights`. Where one file has whole numbers and the other metres, they
/// are for the first alone.
void share_height_units(HeightReading& heights, HeightReading& terrain, Reporter& reporter) {
  terrain = {terrain.file, heights.scale, heights.offset, heights.flip};
  if (!heights.scale || !heights.file || !terrain.file) return;
  const bool has_levels = holds_levels(*heights.file);
  if (has_levels == holds_levels(*terrain.file)) return;
  HeightReading& in_metres = has_levels ? terrain : heights;
  in_metres = {in_metres.file};
  reporter.note(
      fmt::format("{} is in metres, so --height-scale, --height-offset and --flip-heights leave it alone",
                  to_text(*in_metres.file)));
}

ShadeLevels read_shade_levels(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const ShadeLevels levels{parse_number(trimmed(parts.front())).value_or(-1),
                           parse_number(trimmed(parts.back())).value_or(-1)};
  if (parts.size() != 2 || levels.black < 0 || levels.black >= levels.white || levels.white > 255)
    throw FormatError("BLACK,WHITE from 0 to 255, the lower first");
  return levels;
}

}  // namespace

const TileJob& TileArguments::resolved(Reporter& reporter) {
  const Tone& tone = job.compress.encoding.tone;
  if (tone.black_point >= tone.white_point) throw UsageError("--black-point must be below --white-point");
  job.crop.map = chosen_map(map, reporter);
  if (job.crop.names && (job.crop.prefix || plan))
    throw UsageError("--names does not go with --prefix or --plan");
  if (plan) follow(read_plan(*plan), job.crop);
  share_height_units(heights(), job.crop.corrections.terrain, reporter);
  job.compress.shade.heights = heights();
  return job;
}

std::vector<Option> screenshot_options(TileArguments& arguments) {
  CropOptions& crop = arguments.job.crop;
  return {{"--plan", "FILE", "The plan that the screenshots follow", store(arguments.plan, read_path)},
          {"--names", "PATTERN", "How pictures are named, such as 'tile_{col}_{row}' (recognised)",
           [&crop](const std::string& text) { crop.names = NamePattern(text); }},
          {"--first-row", "north|south", "Where the lowest row lies (found from the pictures)",
           choose<FirstRow>(crop.first_row, {{"north", FirstRow::north}, {"south", FirstRow::south}})},
          {"--step", "M[,N]", "Metres between pictures, eastward and northward (from the names)",
           [&crop](const std::string& text) {
             crop.step = read_one_or_two<Metres>(text, 0.001, limits::coordinate);
           }},
          {"--prefix", "TEXT", "Use the screenshots with this prefix (the commonest)",
           store(crop.prefix, read_text)},
          flag("--keep-suspect", "Take black and repeated frames for sound ones", crop.keeps_suspect)};
}

Option pitch_option(CropOptions& crop) {
  return {"--pitch", "PX[,PY]", "Pixels that the ground moves between pictures (measured)",
          [&crop](const std::string& text) {
            crop.pitch = read_one_or_two<Pixels>(text, limits::smallest_tile, limits::picture_side);
          }};
}

Option origin_option(CropOptions& crop) {
  return {"--origin", "X,Z", "The south-west corner of one picture, of columns and rows, or of tile 0,0",
          store(crop.origin, read_point)};
}

Option tile_step_option(CropOptions& crop) {
  return {"--tile-step", "M", "Metres that a LOD 0 tile spans (from the source)",
          store(crop.tile_step, read_length)};
}

Option region_option(CropOptions& crop) {
  return {"--region", "W,S,E,N", "Use only the tiles that show some of this ground",
          store(crop.region, read_region)};
}

std::vector<Option> correction_options(Corrections& corrections) {
  return {
      {"--relief", "auto|HEIGHTS", "Undo perspective, by matching neighbours or through a file of heights",
       auto_or_file(corrections.matches_relief, corrections.terrain.file)},
      {"--fov", "DEG", "The camera's vertical field of view, for heights in metres (15)",
       store(corrections.fov, read_angle, 1, 150)},
      flag("--balance", "Even out exposure and vignette", corrections.balance)};
}

std::vector<Option> cutting_options(TileArguments& arguments) {
  CropOptions& crop = arguments.job.crop;
  std::vector<Option> options = screenshot_options(arguments);
  options.insert(
      options.end(),
      {pitch_option(crop),
       {"--calibration", "FILE", "Use a file that calibrate wrote", store(crop.calibration, read_path)},
       origin_option(crop),
       tile_step_option(crop),
       region_option(crop),
       {"--tile-size", "PX", "Resample tiles to this size (not resampled)",
        store(crop.tile_size, read_integer, limits::smallest_tile, limits::largest_tile)}});
  return options;
}

std::vector<Option> crop_options(TileArguments& arguments) {
  CropOptions& crop = arguments.job.crop;
  std::vector<Option> options = cutting_options(arguments);
  options.insert(options.end(),
                 {flag("--delete-screenshots", "Delete each screenshot once its master is safe on disk",
                       crop.delete_screenshots),
                  flag("--prune", "Set aside masters whose input is gone, unless we deleted it", crop.prune),
                  {"--give-up", "X,Z|all", "Set aside the only copy of the screenshot at this position",
                   give_up(crop.given_up), Option::Kind::repeatable}});
  return options;
}

std::vector<Option> lod_options(LodOptions& lod) {
  return {{"--levels", "N", "Levels in the enfusion layout, counting LOD 0 (6)",
           store(lod.levels, read_integer, 1, limits::levels)}};
}

std::vector<Option> compress_options(CompressOptions& compress) {
  using enum TileFormat;
  Encoding& encoding = compress.encoding;
  return {
      {"--format", "FORMAT", "jpg, png, webp or avif (jpg)",
       choose<TileFormat>(encoding.format,
                          {{"jpg", jpg}, {"jpeg", jpg}, {"png", png}, {"webp", webp}, {"avif", avif}})},
      {"--quality", "Q", "From 1 to 100, for all but png (70)",
       store(encoding.quality, read_integer, 1, 100)},
      {"--chroma", "420|444", "Chroma subsampling of jpg and avif (420)",
       choose<bool>(encoding.subsample_chroma,
                    {{"420", true}, {"4:2:0", true}, {"444", false}, {"4:4:4", false}})},
      flag("--progressive", "Write progressive JPEG", encoding.progressive),
      {"--layout", "LAYOUT", "xyz or enfusion (xyz)",
       choose<Layout>(compress.layout, {{"xyz", Layout::xyz}, {"enfusion", Layout::enfusion}})},
      {"--background", "'#rrggbb'", "For ground that was not captured (#273132, or the sea's)",
       store(compress.background, read_colour)},
      flag("--skip-sea", "Leave out tiles of open sea", compress.skip_sea),
      flag("--paint-sea", "With --heights, draw water over the ground below sea level", compress.paints_sea),
      {"--sea-level", "M", "The height of the water for --paint-sea (0)",
       store(compress.sea_level, read_signed_length)},
      {"--sea-tolerance", "N", "Levels from the sea's colour that are not sea (10 or more)",
       store(compress.sea_tolerance, read_integer, 1, 255)}};
}

std::vector<Option> shade_options(ShadeOptions& shade) {
  return {
      {"--shade", "auto|PICTURE", "Blend a hillshade, or a shaded picture of the map, over the tiles",
       auto_or_file(shade.is_hillshade, shade.picture)},
      {"--shade-strength", "FACTOR", "0 is none, and 1 a full overlay (0.5)",
       store(shade.strength, read_number, 0, 4)},
      {"--shade-levels", "BLACK,WHITE", "The shade's levels that darken and lighten most (from the picture)",
       store(shade.levels, read_shade_levels)}};
}

std::vector<Option> tone_options(Tone& tone) {
  return {{"--black-point", "LEVEL", "The level that becomes black (0)",
           store(tone.black_point, read_number, 0, 255)},
          {"--white-point", "LEVEL", "The level that becomes white (255)",
           store(tone.white_point, read_number, 0, 255)},
          {"--gamma", "G", "Above 1 lightens the middle tones (1)", store(tone.gamma, read_number, 0.1, 10)},
          {"--brightness", "FACTOR", "Multiplies each level (1)", store(tone.brightness, read_number, 0, 10)},
          {"--contrast", "FACTOR", "Multiplies the distance from middle grey (1)",
           store(tone.contrast, read_number, 0, 10)},
          {"--saturation", "FACTOR", "0 is grey (1)", store(tone.saturation, read_number, 0, 10)}};
}

void add_viewer_options(Command& command, ViewerSettings& viewer) {
  OverlaySettings& overlays = viewer.overlays;
  command.add("Viewer", {{"--title", "TEXT", "The page's title (the map's)", store(viewer.title, read_text)},
                         {"--attribution", "TEXT", "Credit the game and others on the page",
                          store(viewer.attribution, read_text)},
                         {"--points", "FILE", "Show these points", collect(overlays.points, read_path),
                          Option::Kind::repeatable},
                         {"--overlay", "FILE", "Show this GeoJSON, such as a track",
                          collect(overlays.ready_made, read_path), Option::Kind::repeatable},
                         merge_option(overlays.merge),
                         flag("--strict", "Exit 3 if a point is off the map", overlays.strict)});
  command.add("Viewer", reading_options(overlays.boundary.reading));
  command.add("Zones", zone_options(overlays.boundary.zones));
  command.add("Zones", zone_marker_options(overlays.boundary.markers));
  command.add("Heights", height_options(overlays.boundary.heights));
}

std::vector<Option> rebuild_options(RebuildPolicy& policy) {
  return {flag("--force", "Make everything again that can be made again", policy.force),
          flag("--dry-run", "Say what would be made, and change nothing", policy.dry_run),
          flag("--explain", "Say why each tile is made", policy.explain)};
}

Option archive_option(bool& archive) {
  return flag("--archive", "Pack the tiles into one PMTiles file; the page then needs HTTP", archive);
}

}  // namespace tilewright
