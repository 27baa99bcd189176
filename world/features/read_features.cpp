#include "world/features/read_features.hpp"

#include <fmt/format.h>

#include <set>

#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "core/text/users_text.hpp"
#include "world/features/features_from_geojson.hpp"
#include "world/features/forests.hpp"
#include "world/features/reforger_topo.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// The name without its extensions: "main_road" of "roads/main_road.geojson.gz".
std::string bare_name_of(const fs::path& file) {
  const std::string name = to_text(file.filename());
  return name.substr(0, name.find('.'));
}

/// The kind that a file's name gives. In grad_meh's folder of roads, a modded class is still a road.
std::string word_of_file(const fs::path& file) {
  const std::string name = bare_name_of(file);
  const bool is_among_roads = equal_ignoring_case(to_text(file.parent_path().filename()), "roads");
  return is_among_roads && !is_feature_word(name) ? "road" : name;
}

/// Whether grad_meh gives this name to a file of things that the map has no symbol for.
bool is_undrawn_file(const fs::path& file) {
  static const std::set<std::string> names{
      "bunker",    "bush",        "busstop",     "chapel",     "church",     "cross",  "fortress",
      "fountain",  "fuelstation", "hide",        "hospital",   "lighthouse", "mounts", "powersolar",
      "powerwave", "powerwind",   "quay",        "rock",       "rocks",      "ruin",   "shipwreck",
      "stack",     "tourism",     "transmitter", "view-tower", "watertower"};
  const std::string name = lower_case(bare_name_of(file));
  return names.contains(name.substr(0, name.find("-bridge"))) || file.parent_path().filename() == "locations";
}

struct FolderOfFeatures {
  std::vector<fs::path> files;
  std::set<std::string> undrawn;

  explicit FolderOfFeatures(const fs::path& input) {
    const fs::path folder = is_folder(input / "geojson") ? input / "geojson" : input;
    for_each_file(folder, [&](const std::string& name) {
      const std::string lower = lower_case(name);
      if (!lower.ends_with(".geojson") && !lower.ends_with(".geojson.gz")) return;
      const fs::path file = folder / to_path(name);
      if (is_undrawn_file(file)) {
        undrawn.insert(lower.starts_with("locations/") ? "locations" : bare_name_of(file));
      } else {
        files.push_back(file);
      }
    });
    std::ranges::sort(files);
  }
};

Metres depth_for(const ReforgerTopo& topo, const fs::path& file, const std::optional<TerrainDepth>& given,
                 Reporter& reporter) {
  constexpr Metres agreement{2};
  const std::optional<Metres> own = topo.depth_from_buildings();
  if (!own && !given) {
    throw InputError(file, "it does not store the terrain's size, and has no buildings that show it",
                     "Give --map, --extent or --heights");
  }
  if (own && given && std::abs((*own - given->north).value) > agreement.value) {
    reporter.warn(
        fmt::format("{}: its buildings put the terrain's north edge at z {}, which is used, and {} at {}",
                    to_text(file), own->value, given->source, given->north.value));
    return *own;
  }
  const TerrainDepth depth = own ? TerrainDepth{*own, "its buildings"} : given.value();
  reporter.note(fmt::format("{}: the terrain's depth of {} m is taken from {}", to_text(file),
                            depth.north.value, depth.source));
  return depth.north;
}

FeaturesAndTrees read_topo_file(const fs::path& file, const std::optional<TerrainDepth>& depth,
                                Reporter& reporter) {
  try {
    const ReforgerTopo topo(read_file(file, limits::data_file_bytes));
    for (const auto& [what, count] : topo.left_out())
      reporter.warn(fmt::format("{}: skipped {} ({})", to_text(file), what, count));
    return topo.placed(depth_for(topo, file, depth, reporter));
  } catch (const FormatError& error) {
    throw InputError(file, error.what(), "Export the map's geometry from Workbench again");
  }
}

FeaturesAndTrees read_geojson_file(const fs::path& file, bool is_in_folder, Reporter& reporter) {
  try {
    SkippedRecords skipped;
    FeaturesAndTrees found = features_from_geojson(
        LooseDocument(read_users_text(file, limits::data_file_bytes, reporter)), word_of_file(file), skipped);
    if (found.features.empty() && found.trees.empty() && !skipped.messages().empty() && !is_in_folder)
      skipped.fail("nothing is left to draw");
    skipped.warn(file, reporter);
    return found;
  } catch (const FormatError& error) {
    throw InputError(file, error.what(),
                     fmt::format("Give GeoJSON whose features have a \"kind\", which is {} or tree",
                                 fmt::join(feature_kind_names, ", ")));
  }
}

void append_found(FeaturesAndTrees more, FeaturesAndTrees& all) {
  std::ranges::move(more.features, std::back_inserter(all.features));
  all.trees.insert(all.trees.end(), more.trees.begin(), more.trees.end());
}

FeaturesAndTrees read_feature_folder(const fs::path& input, Reporter& reporter) {
  const FolderOfFeatures folder(input);
  if (folder.files.empty()) {
    throw InputError(input, "it has no .geojson or .geojson.gz files of features",
                     "Give the folder that grad_meh wrote for one map, or a file");
  }
  if (!folder.undrawn.empty()) {
    reporter.note(
        fmt::format("{}: the map has no symbols for {}", to_text(input), fmt::join(folder.undrawn, ", ")));
  }
  FeaturesAndTrees all;
  for (const fs::path& file : folder.files) append_found(read_geojson_file(file, true, reporter), all);
  return all;
}

FeaturesAndTrees read_feature_input(const fs::path& input, const std::optional<TerrainDepth>& depth,
                                    Reporter& reporter) {
  if (is_folder(input)) return read_feature_folder(input, reporter);
  if (equal_ignoring_case(to_text(input.extension()), ".topo") ||
      (is_file(input) && is_reforger_topo(read_file_start(input, 4))))
    return read_topo_file(input, depth, reporter);
  return read_geojson_file(input, false, reporter);
}

}  // namespace

std::vector<Feature> read_features(const std::vector<fs::path>& inputs,
                                   const std::optional<TerrainDepth>& depth, Reporter& reporter) {
  FeaturesAndTrees all;
  fs::path with_trees;
  for (const fs::path& input : inputs) {
    FeaturesAndTrees found = read_feature_input(input, depth, reporter);
    if (!found.trees.empty()) with_trees = input;
    append_found(std::move(found), all);
  }
  if (all.trees.empty()) return std::move(all.features);
  try {
    std::vector<Feature> forests = forests_around(trees_outside_forests(all.trees, all.features));
    reporter.note(fmt::format("Traced {} around {}", counted(forests.size(), "forest"),
                              counted(all.trees.size(), "tree")));
    std::ranges::move(forests, std::back_inserter(all.features));
  } catch (const FormatError& error) {
    throw InputError(with_trees, error.what(), "Remove the trees that are far off the map");
  }
  return std::move(all.features);
}

std::vector<fs::path> feature_files_of(const fs::path& input) {
  return is_folder(input) ? FolderOfFeatures(input).files : std::vector{input};
}

}  // namespace tilewright
