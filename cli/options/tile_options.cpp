#include "cli/options/tile_options.hpp"

#include <fmt/core.h>

#include "cli/options/values.hpp"
#include "core/limits.hpp"
#include "core/tiles/sea.hpp"

namespace tilewright {

namespace {

Binding auto_or_file(bool& is_auto, std::optional<std::filesystem::path>& file) {
  const auto set = [&](const std::string& text) {
    is_auto = equal_ignoring_case(text, "auto");
    file = is_auto ? std::nullopt : std::optional(read_path(text));
  };
  return Binding{set}.as(PathRole::input);
}

void take_defaults_from(CapturePlan plan, CropOptions& crop) {
  if (!crop.prefix) crop.prefix = plan.prefix;
  if (!crop.step) crop.step = {plan.step_metres()};
  if (!crop.tile_step && plan.tile_step) crop.tile_step = Metres{1.0 * *plan.tile_step};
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

Binding give_up(GivenUp& given_up) {
  const auto add = [&given_up](const std::string& text) {
    if (equal_ignoring_case(text, "all")) {
      given_up.all = true;
    } else {
      const WorldPoint camera = read_point(text);
      given_up.cameras.insert({camera.x.value, camera.z.value});
    }
  };
  return Binding{add}.repeatable();
}

/// Applies the height units, which were stored in `heights`, to the file of --relief too. If one file has
/// whole numbers and the other has metres, the units apply only to the whole numbers.
void share_height_units(HeightReading& heights, HeightReading& terrain, Reporter& reporter) {
  terrain = {terrain.file, heights.scale, heights.offset, heights.flip};
  if (!heights.scale || !heights.file || !terrain.file) return;
  const bool has_levels = holds_levels(*heights.file);
  if (has_levels == holds_levels(*terrain.file)) return;
  HeightReading& in_metres = has_levels ? terrain : heights;
  in_metres = {in_metres.file};
  reporter.note(
      fmt::format("{} is in metres, so --height-scale, --height-offset and --flip-heights do not apply to it",
                  to_text(*in_metres.file)));
}

Shard read_shard(const std::string& text) {
  constexpr int most = 10'000;
  const std::vector<std::string_view> parts = split(text, '/');
  const std::int64_t number = parse_integer(trimmed(parts.front())).value_or(0);
  const std::int64_t count = parse_integer(trimmed(parts.back())).value_or(0);
  if (parts.size() != 2 || number < 1 || number > count || count > most) {
    throw FormatError(fmt::format("I/N with I from 1 to N, and N up to {}", most));
  }
  return {static_cast<int>(number), static_cast<int>(count)};
}

ShadeLevels read_shade_levels(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const ShadeLevels levels{parse_number(trimmed(parts.front())).value_or(-1),
                           parse_number(trimmed(parts.back())).value_or(-1)};
  if (parts.size() != 2 || levels.black < 0 || levels.black >= levels.white || levels.white > 255)
    throw FormatError("BLACK,WHITE from 0 to 255, the lower first");
  return levels;
}

Binding channel_levels(ChannelLevels& levels) {
  const auto set = [&levels](const std::string& text) {
    const std::vector<std::string_view> parts = split(text, ',');
    for (std::size_t channel = 0; channel < levels.size(); ++channel) {
      levels[channel] = parse_number(trimmed(parts[channel % parts.size()])).value_or(-1);
      if (levels[channel] < 0 || levels[channel] > 255 ||
          (parts.size() != 1 && parts.size() != levels.size()))
        throw FormatError(
            "a number from 0 to 255, or three for red, green and blue with commas between them");
    }
  };
  return Binding{set}.by_default(shown(levels.front()));
}

}  // namespace

const TileJob& TileArguments::resolved(Reporter& reporter) {
  const ToneLevels& levels = job.compress.encoding.tone.levels;
  if (!std::ranges::equal(levels.black, levels.white, std::less{}))
    throw UsageError("--black-point must be below --white-point");
  job.crop.map = chosen_map(map, reporter);
  if (job.crop.names && (job.crop.prefix || plan))
    throw UsageError("--names does not go with --prefix or --plan");
  if (plan) take_defaults_from(read_plan(*plan), job.crop);
  share_height_units(heights(), job.crop.corrections.terrain, reporter);
  if (job.crop.corrections.matches_relief) job.crop.corrections.terrain = heights();
  job.compress.shade.heights = heights();
  return job;
}

Option source_argument(TileJob& job) {
  return argument("SOURCE", "A folder of screenshots or tiles, a tile archive, or one large picture",
                  input(job.source));
}

Option shots_argument(TileJob& job) {
  return or_from_project("source", argument("SHOTS", "A folder of screenshots", input(job.source)));
}

Option site_argument(std::filesystem::path& site) {
  return or_from_project("site", argument("SITE", "A site: a folder that `build` or `compress` made",
                                          store(site, read_path).as(PathRole::site)));
}

Option region_option(CropOptions& crop) {
  return {"--region", "W,S,E,N",
          "Use only the tiles that touch this rectangle, given by its west, south, east and north edges in "
          "metres",
          store(crop.region, read_region)};
}

Option shard_option(std::optional<Shard>& shard) {
  return {"--shard", "I/N",
          "Make only part I of N, so that several machines can share the work. A run without `--shard` then "
          "finishes the site",
          store(shard, read_shard)};
}

Option archive_option(bool& archive) {
  return flag("--archive", "Pack the tiles into one PMTiles file. The page then needs a web server", archive);
}

Options source_options(TileArguments& arguments) {
  CropOptions& crop = arguments.job.crop;
  const auto read_pattern = [](const std::string& text) { return NamePattern(text); };
  return group(
      "Source",
      {{"--plan", "FILE",
        "The capture plan that the screenshots follow. It gives their prefix, step and field of view, and a "
        "sparse plan gives the tile step",
        input(arguments.plan)},
       {"--prefix", "TEXT", "Use only the screenshots whose names have this prefix",
        store(crop.prefix, read_text).by_default("the most common prefix")},
       {"--names", "PATTERN",
        "How the pictures are named, such as `tile_{col}_{row}`. `{x}` and `{z}` stand for metres, `{col}` "
        "and `{row}` for whole numbers, and `*` for any text",
        store(crop.names, read_pattern).by_default("detected")},
       {"--step", "M[,N]", "The step: metres between neighbouring pictures, eastward and northward",
        store(crop.step, read_one_or_two<Metres>, 0.001, double{limits::coordinate})
            .by_default("found from the names")},
       {"--pitch", "PX[,PY]",
        "The pitch: pixels that the ground moves between neighbouring pictures, eastward and northward",
        store(crop.pitch, read_one_or_two<Pixels>, limits::smallest_tile, limits::picture_side)
            .by_default("measured")},
       {"--origin", "X,Z",
        "The position in metres of the source's south-west corner: of one large picture, of a grid of "
        "columns and rows, or of tile 0,0",
        store(crop.origin, read_point)},
       {"--first-row", "north|south", "The edge of the map at which the lowest-numbered row lies",
        choose<FirstRow>(crop.first_row, {{"north", FirstRow::north}, {"south", FirstRow::south}})
            .by_default("found from the pictures")},
       {"--tile-step", "M",
        "The metres that one side of a LOD 0 tile spans. With `--relief` or `--delete-screenshots` it must "
        "divide the step",
        store(crop.tile_step, read_length).by_default("that of the plan, otherwise the source's step")},
       flag("--keep-suspect", "Use black, repeated and misplaced screenshots instead of rejecting them",
            crop.keeps_suspect)});
}

Options cutting_options(TileArguments& arguments) {
  CropOptions& crop = arguments.job.crop;
  return joined(
      {source_options(arguments),
       group("Source",
             {{"--calibration", "FILE",
               "Take the pitch and the step from a file that `calibrate` wrote, instead of measuring them",
               input(crop.calibration)},
              region_option(crop),
              {"--tile-size", "PX", "Resample the tiles to this many pixels a side",
               store(crop.tile_size, read_integer, limits::smallest_tile, limits::largest_tile)
                   .by_default("no resampling")}}),
       correction_options(crop.corrections)});
}

Options correction_options(Corrections& corrections) {
  return group(
      "Corrections",
      {{"--relief", "auto|HEIGHTS",
        "Correct the perspective. `auto` finds the surface, with its trees and roofs, by comparing "
        "neighbouring screenshots, and starts from `--heights` if that is given. HEIGHTS is a file of the "
        "terrain's heights, which corrects only the ground",
        auto_or_file(corrections.matches_relief, corrections.terrain.file)},
       flag("--balance", "Even out exposure and colour between screenshots or tiles, and their dark corners",
            corrections.balance),
       {"--fov", "DEG",
        "The camera's vertical field of view, which `--relief` needs to relate pixels to heights in metres",
        store(corrections.fov, read_angle, 1, 150)
            .by_default("that of the plan or the calibration, otherwise " + shown(default_fov))}});
}

Options deletion_options(CropOptions& crop) {
  return group(
      "Deleting",
      {flag("--delete-screenshots",
            "Delete each screenshot once its master is safely on disk. The master is then the only copy, so "
            "`--relief` and `--balance` cannot be added later",
            crop.delete_screenshots),
       flag("--prune",
            "Set aside each master whose input is gone, unless tilewright deleted that input. `restore` "
            "brings such masters back",
            crop.prune),
       {"--give-up", "X,Z|all",
        "Take the tile of the screenshot at this position off the map, and set its master aside, although "
        "that is the only copy",
        give_up(crop.given_up)}});
}

Options lod_options(LodOptions& lod) {
  return group(
      "Tiles",
      {{"--levels", "N", "The number of levels of detail in the `enfusion` layout, counting LOD 0",
        store(lod.levels, read_integer, 1, limits::levels).by_default(shown(LodOptions::default_levels))}});
}

Options format_options(CompressOptions& compress) {
  using enum TileFormat;
  Encoding& encoding = compress.encoding;
  Binding format = choose<TileFormat>(
      encoding.format, {{"jpg", jpg}, {"jpeg", jpg}, {"png", png}, {"webp", webp}, {"avif", avif}});
  format.set = [&compress, set = format.set](const std::string& text) {
    set(text);
    compress.is_format_given = true;
  };
  return group(
      "Tiles",
      {{"--format", "FORMAT", "The tiles' file format: `jpg`, `webp`, `avif`, or the lossless `png`", format},
       {"--quality", "Q", "The quality of lossy tiles, from 1 to 100",
        store(encoding.quality, read_integer, 1, 100).by_default(shown(Encoding::default_quality))},
       {"--chroma", "420|444", "The chroma subsampling of JPEG and AVIF. 444 keeps colour at full resolution",
        choose<bool>(encoding.subsample_chroma,
                     {{"420", true}, {"4:2:0", true}, {"444", false}, {"4:4:4", false}})
            .by_default("420")},
       flag("--progressive", "Write progressive JPEG", encoding.progressive),
       {"--layout", "LAYOUT",
        "How the tiles' paths are formed: `xyz` as in most web maps, or `enfusion` as in EnfusionMapMaker",
        choose<Layout>(compress.layout, {{"xyz", Layout::xyz}, {"enfusion", Layout::enfusion}})},
       {"--background", "'#rrggbb'", "The colour of the page and of ground that was not captured",
        store(compress.background, read_colour)
            .by_default(to_text(CompressOptions::default_background) +
                        ", or with `--skip-sea` the sea's colour")}});
}

Options appearance_options(CompressOptions& compress) {
  ShadeOptions& shade = compress.shade;
  Tone& tone = compress.encoding.tone;
  return joined(
      {group("Sea",
             {flag("--skip-sea", "Write no tiles for open sea, and show the sea's colour there instead",
                   compress.skip_sea),
              {"--sea-tolerance", "N",
               "How far a pixel may differ from the sea's colour, in any channel, before it counts as land",
               store(compress.sea_tolerance, read_integer, 1, 255)
                   .by_default(shown(Sea::default_tolerance) + ", or more if the water is rough")},
              flag("--paint-sea", "Draw water over the ground that is below sea level. Needs `--heights`",
                   compress.paints_sea),
              {"--sea-level", "M", "The height of the water for `--paint-sea`",
               store(compress.sea_level, read_signed_length)}}),
       group("Shade",
             {{"--shade", "auto|PICTURE",
               "Shade the hills. `auto` computes the shade from `--heights`, or else from the surface that "
               "`--relief` used, and PICTURE is a shaded picture of the whole map",
               auto_or_file(shade.is_hillshade, shade.picture)},
              {"--shade-strength", "FACTOR", "How strong the shade is: 0 is none, and 1 is a full overlay",
               store(shade.strength, read_number, 0, 4)},
              {"--shade-levels", "BLACK,WHITE", "The shade's grey values that darken most and lighten most",
               store(shade.levels, read_shade_levels).by_default("found from the picture")}}),
       group("Tone",
             {flag("--auto-tone",
                   "Find the levels and the white balance of a washed-out map, once for all tiles. The other "
                   "options for tone then adjust the result",
                   compress.finds_tone),
              {"--black-point", "LEVEL|R,G,B", "The pixel value that becomes black, or one for each channel",
               channel_levels(tone.levels.black)},
              {"--white-point", "LEVEL|R,G,B", "The pixel value that becomes white, or one for each channel",
               channel_levels(tone.levels.white)},
              {"--gamma", "G", "Raise each value to the power 1/G. Above 1, this lightens the middle tones",
               store(tone.gamma, read_number, 0.1, 10)},
              {"--brightness", "FACTOR", "Multiply each value by this",
               store(tone.brightness, read_number, 0, 10)},
              {"--contrast", "FACTOR", "Multiply each value's distance from middle grey by this",
               store(tone.contrast, read_number, 0, 10)},
              {"--saturation", "FACTOR", "Multiply the strength of the colours by this. 0 gives grey",
               store(tone.saturation, read_number, 0, 10)}})});
}

Options layer_options(LayerChoice& layer) {
  return group(
      "Layers",
      {{"--layer", "NAME",
        "Add or update this layer of tiles in `SITE/layers/NAME`, and leave the site's other layers and "
        "its page as they are",
        store(layer.name, read_layer_name)},
       {"--layer-title", "TEXT", "What the page calls the layer",
        store(layer.title, read_text).by_default("the title that it has, or else its name")}});
}

Options transparency_options(CompressOptions& compress) {
  const auto setting = [&compress](std::string name, std::string help, bool value) {
    const Binding binding{[&compress, value](const std::string& /*text*/) {
      if (compress.is_transparent.value_or(value) != value)
        throw UsageError("--transparent does not go with --opaque");
      compress.is_transparent = value;
    }};
    return Option{std::move(name), "", std::move(help), binding, Option::Kind::flag};
  };
  return group(
      "Layers",
      {setting("--transparent",
               "Keep a named layer's alpha, so that it lies over another layer. That is the default where 1% "
               "or more of a picture or a tile set is clear. The format is then `png` by default",
               true),
       setting("--opaque", "Fill a named layer's clear parts with the background", false)});
}

Options rebuild_options(RebuildPolicy& policy) {
  return group(
      "Rebuilding",
      {flag("--force",
            "Make everything again, even if it is up to date. A master that is the only copy is kept",
            policy.force),
       flag("--dry-run",
            "Count what would be made, and change nothing. No tile is decoded, so damaged inputs are not "
            "found",
            policy.dry_run),
       flag("--explain", "Say why each tile is made or removed", policy.explain)});
}

}  // namespace tilewright
