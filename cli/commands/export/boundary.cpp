#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
#include "cli/reports/point_report.hpp"
#include "export/overlays/boundary_overlay.hpp"

namespace tilewright {
namespace {

struct ExportBoundaryArguments {
  PlayAreaChoice area;
  BoundarySettings settings;
  std::optional<std::filesystem::path> output;
};

ExitCode export_boundary(const ExportBoundaryArguments& arguments, Console& console) {
  if (arguments.settings.paradrops.lowest > arguments.settings.paradrops.highest)
    throw UsageError("--paradrop-lowest must not be above --paradrop-highest");
  const PlayArea area = choose_play_area(arguments.area, console);
  if (!area.map && !area.is_unknown && arguments.settings.zones.files.empty())
    throw UsageError("--map, --extent or --zones is needed");
  const std::optional<Heights> heights =
      read_heights(arguments.settings.heights, extent_of(area.map), console);
  const BoundaryOverlay overlay = make_boundary_overlay(area, arguments.settings, heights, console);
  if (!write_or_print(overlay.features.text(), arguments.output)) return exit_done;

  const std::string output = to_text(arguments.output.value());
  std::vector<Field> counts;
  std::string summary;
  for (const auto& [kind, count] : overlay.counts) {
    counts.push_back(count_field(kind, count));
    summary += fmt::format("{}{}", summary.empty() ? "" : ", ", counted(count, kind));
  }
  if (console.wants_json()) {
    Console::answer(compact_json({Field::flag("enforced", area.is_enforced),
                                  {"features", json_object(counts)},
                                  Field::text("output", output)}));
  } else {
    console.summary(fmt::format("Wrote {} to {}\n", summary, output));
  }
  return exit_done;
}

std::array<double, 4> read_headings(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, ',');
  std::array<double, 4> headings{};
  if (parts.size() != headings.size()) throw FormatError("four bearings with commas between them");
  std::ranges::transform(parts, headings.begin(),
                         [](std::string_view part) { return read_number(std::string(part), 0, 360); });
  return headings;
}

Options paradrop_options(ParadropRules& rules) {
  return group(
      "Paradrop areas",
      {{"--paradrop-size", "M", "The side of the square in each corner of the map",
        store(rules.size, read_length)},
       {"--paradrop-lowest", "M", "The lowest altitude of a drop", store(rules.lowest, read_distance)},
       {"--paradrop-highest", "M", "The highest altitude of a drop", store(rules.highest, read_distance)},
       {"--paradrop-headings", "A,B,C,D",
        "The heading in each corner, in degrees, going clockwise from the south-west corner",
        store(rules.headings, read_headings).by_default(fmt::format("{}", fmt::join(rules.headings, ",")))},
       {"--paradrop-fallback", "M", "On an unknown map, the x of the second of the two fallback areas",
        store(rules.fallback_east, read_distance)}});
}

Options town_options(BoundarySettings& settings) {
  TownRules& rules = settings.town_rules;
  return group(
      "Towns",
      {{"--towns", "FILE", "Share the points in this file among the sides `resistance`, `west` and `east`",
        input(settings.towns)},
       seed_option(rules.seed),
       {"--town-radius", "SHARE", "The radius of the town area, as a fraction of the map's shorter side",
        store(rules.radius_share, read_number, 0.001, 1)},
       {"--town-shift", "M", "The offset of the town area's centre from the map's centre, on both axes",
        store(rules.centre_shift, read_signed_length)},
       {"--resistance-share", "SHARE",
        "The fraction of the towns that `resistance` gets, rounded up. It takes those in the town area first",
        store(rules.resistance_share, read_number, 0, 1)},
       {"--west-share", "SHARE",
        "The fraction of the towns that `west` gets, rounded up. `east` gets the rest",
        store(rules.west_share, read_number, 0, 1)}});
}

}  // namespace

Command export_boundary_command() {
  const auto arguments = std::make_shared<ExportBoundaryArguments>();
  BoundarySettings& settings = arguments->settings;
  return {
      .name = "export boundary",
      .summary = "Write a map's boundary, its paradrop and town areas, and zones as GeoJSON",
      .description = R"(
Writes the areas that a game's rules define on a map as one GeoJSON FeatureCollection, which `--overlay` can
show. It needs `--map`, `--extent` or `--zones`.

The property `kind` says what each feature is:

- `boundary` is the map's rectangle, with the property `enforced`.
- `paradrop` is a square in each corner, with `heading`, `altitude_min`, `altitude_max` and `fallback`.
- `town-area` is a circle, with `centre` and `radius`.
- `zone` is each zone of `--zones`, with its own properties.
- `marker` is each of the points along a zone's edges, with `zone`, `heading` and `height`.
- `town` is each point of `--towns`, with the `side` that got it.
)",
      .example = "tilewright export boundary --map chernarus --zones city.sites.json -o boundary.geojson",
      .options = joined({group("Options", {{"-o,--output", "FILE", "The file to write",
                                            text_output(arguments->output).by_default("standard output")}}),
                         play_area_options(arguments->area), zone_options(settings.zones),
                         zone_marker_options(settings.markers), height_options(settings.heights),
                         paradrop_options(settings.paradrops), town_options(settings),
                         coordinate_options(settings.reading)}),
      .json = {{"`enforced`", "Whether the map's boundary is enforced"},
               {"`features`", "The number of features of each kind"},
               {"`output`",
                "The file that was written. Without `--output`, the GeoJSON itself is the result"}},
      .run = run_with(arguments, export_boundary)};
}

}  // namespace tilewright
