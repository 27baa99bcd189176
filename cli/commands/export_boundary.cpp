#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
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
  if (!deliver(overlay.features.text(), arguments.output)) return exit_done;

  const std::string output = to_text(arguments.output.value());
  std::vector<Field> counts;
  std::string summary;
  for (const auto& [kind, count] : overlay.counts) {
    counts.push_back({kind, std::to_string(count)});
    summary += fmt::format("{}{}", summary.empty() ? "" : ", ", counted(count, kind));
  }
  if (console.wants_json()) {
    Console::answer(
        json_object(std::array{Field::flag("enforced", area.is_enforced),
                               Field{"features", json_object(counts)}, Field::text("output", output)}) +
        '\n');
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

std::vector<Option> paradrop_options(ParadropRules& rules) {
  return {{"--paradrop-size", "M", "The side of each corner's area (200)", store(rules.size, read_length)},
          {"--paradrop-lowest", "M", "The least altitude (400)", store(rules.lowest, read_distance)},
          {"--paradrop-highest", "M", "The greatest altitude (600)", store(rules.highest, read_distance)},
          {"--paradrop-headings", "A,B,C,D", "Clockwise from the south-west (45,145,225,315)",
           store(rules.headings, read_headings)},
          {"--paradrop-fallback", "M", "The second area's x on an unknown map (15000)",
           store(rules.fallback_east, read_distance)}};
}

std::vector<Option> town_options(BoundarySettings& settings) {
  TownRules& rules = settings.town_rules;
  return {
      {"--towns", "FILE", "Share these points among the three sides", store(settings.towns, read_path)},
      seed_option(rules.seed),
      {"--town-radius", "SHARE", "The town area's radius, of the map's side (0.2)",
       store(rules.radius_share, read_number, 0.001, 1)},
      {"--town-shift", "M", "Its centre's offset from the map's, on both axes (-0.1)",
       store(rules.centre_shift, read_signed_length)},
      {"--resistance-share", "SHARE", "Of the towns (0.5)", store(rules.resistance_share, read_number, 0, 1)},
      {"--west-share", "SHARE", "Of the towns; East takes the rest (0.25)",
       store(rules.west_share, read_number, 0, 1)}};
}

}  // namespace

Command export_boundary_command() {
  const auto arguments = std::make_shared<ExportBoundaryArguments>();
  BoundarySettings& settings = arguments->settings;
  Command command{"export boundary",
                  "Write a map's edge, paradrop and town areas, and zones with markers",
                  "tilewright export boundary --map chernarus --zones city.sites.json -o boundary.geojson",
                  {{"-o,--output", "FILE", "Where to write the GeoJSON (standard output)",
                    store(arguments->output, read_text_output)}},
                  [arguments](Console& console) { return export_boundary(*arguments, console); }};
  command.add("Map", play_area_options(arguments->area));
  command.add("Zones", zone_options(settings.zones));
  command.add("Zones", zone_marker_options(settings.markers));
  command.add("Heights", height_options(settings.heights));
  command.add("Paradrops", paradrop_options(settings.paradrops));
  command.add("Towns", town_options(settings));
  command.add("Reading", coordinate_options(settings.reading));
  return command;
}

}  // namespace tilewright
