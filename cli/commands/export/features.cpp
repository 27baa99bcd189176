#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
#include "cli/reports/feature_report.hpp"
#include "core/io/paths.hpp"
#include "topo/terrain/terrain_summary.hpp"
#include "world/features/read_features.hpp"

namespace tilewright {
namespace {

struct ExportFeaturesArguments {
  std::vector<std::filesystem::path> files;
  std::optional<std::filesystem::path> output;
  MapChoice map;
  HeightReading heights;
};

std::optional<TerrainDepth> depth_of_terrain(const ExportFeaturesArguments& arguments, Reporter& reporter) {
  if (const std::optional<WorldMap> map = chosen_map(arguments.map, reporter))
    return TerrainDepth{map->extent.rect().north, "the map"};
  if (const std::optional<Heights> heights = read_heights(arguments.heights, std::nullopt, reporter))
    return TerrainDepth{ground_of_heights(*heights).north, "the heights"};
  return std::nullopt;
}

/// The check of outputs knows only the folder, and not the files in it.
void refuse_to_replace_features(const ExportFeaturesArguments& arguments) {
  for (const std::filesystem::path& input : arguments.files) {
    for (const std::filesystem::path& file : feature_files_of(input)) {
      if (arguments.output && is_same_file(file, *arguments.output))
        throw UsageError(to_text(file) + " is one of the files that are read; give -o another name");
    }
  }
}

ExitCode export_features(ExportFeaturesArguments& arguments, Console& console) {
  refuse_to_replace_features(arguments);
  const std::vector<Feature> features =
      read_features(arguments.files, depth_of_terrain(arguments, console), console);
  if (!write_or_print(features_as_geojson(features), arguments.output)) return exit_done;
  const std::string output = to_text(arguments.output.value());
  const FeatureCounts counts = count_kinds(features);
  console.summary(fmt::format("Wrote {} to {}: {}\n", counted(features.size(), "feature"), output,
                              describe_features(counts)),
                  Json{{"total", features.size()}, {"features", features_json(counts)}, {"output", output}});
  return exit_done;
}

}  // namespace

Command export_features_command() {
  const auto arguments = std::make_shared<ExportFeaturesArguments>();
  return {.name = "export features",
          .summary = "Convert roads, buildings and forests to GeoJSON",
          .description = R"(
Reads the features that `topo` draws, from Reforger's `.topo`, grad_meh's folder or GeoJSON, and writes them as
one GeoJSON file that you can edit. Trees are joined into forests.

Each feature has a `kind`, which is `main-road`, `road`, `dirt-road`, `path`, `runway`, `railway`, `power-line`,
`building`, `wall`, `forest` or `water`. A road is its centre line, with its `width` in metres. Positions are
`[x, z]` in metres. The other properties of a GeoJSON feature are kept.

A `.topo` counts from the terrain's north edge, and does not say where that is. Its buildings show it. For a file
without buildings, give `--map`, `--extent` or `--heights`.
)",
          .example = "tilewright export features shots/features.geojson -o features.geojson",
          .options = joined(
              {group("Options", {argument("FILE", "One or more files of features, or grad_meh's folder",
                                          inputs(arguments->files)),
                                 {"-o,--output", "FILE", "The file to write",
                                  text_output(arguments->output).by_default("standard output")}}),
               map_options(arguments->map), height_options(arguments->heights)}),
          .json = {{"`total`, `features`",
                    "The number of features that were written, and the number of each kind"},
                   {"`output`",
                    "The file that was written. Without `--output`, the features themselves are the result"}},
          .run = run_with(arguments, export_features)};
}

}  // namespace tilewright
