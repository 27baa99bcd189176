#include "pipeline/project/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/image/aspect_ratio.hpp"
#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "core/text/text_file.hpp"
#include "export/overlays/site_overlays.hpp"
#include "export/viewer/web_picture.hpp"
#include "pipeline/project/folder_contents.hpp"
#include "pipeline/source/source.hpp"
#include "world/features/read_features.hpp"
#include "world/read/read_points.hpp"
#include "world/read/read_zones.hpp"
#include "world/styles/styles.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Why `read` refuses its input, or nullopt if it does not.
std::optional<std::string> refusal_of(const std::function<void()>& read) {
  try {
    read();
    return std::nullopt;
  } catch (const Error& error) {
    return error.cause();
  } catch (const UsageError& error) {
    return error.what();
  }
}

class Surveyor {
 public:
  Surveyor(fs::path folder, const Run& run)
      : folder_(std::move(folder)), run_(run), contents_(list_contents(folder_)) {
    survey_.passed_over = contents_.passed_over;
  }

  Survey survey(MapChoice map, const HeightReading& heights) {
    take_plans_and_maps(map);
    choose_map(map);
    choose_heights(heights);
    choose_sources();
    choose_features();
    for (const fs::path& name : contents_.texts) take_text(name);
    choose_logo();
    std::ranges::stable_sort(survey_.passed_over, {}, &Finding::path);
    return std::move(survey_);
  }

 private:
  [[nodiscard]] fs::path path_of(const fs::path& name) const { return (folder_ / name).lexically_normal(); }
  void pass_over(const fs::path& name, std::string reason) {
    survey_.passed_over.push_back({name, std::move(reason)});
  }

  /// Runs `read`, and passes the file over if that refuses it.
  bool is_readable(const fs::path& name, const std::function<void()>& read) {
    const std::optional<std::string> refusal = refusal_of(read);
    if (refusal) pass_over(name, *refusal);
    return !refusal;
  }

  void take_plans_and_maps(MapChoice& map) {
    std::erase_if(contents_.texts, [&](const fs::path& name) {
      if (plain_extension(name) == "txt")
        return !refusal_of([&] { plans_[name] = read_plan(path_of(name)); });
      if (name.filename() != "maps.json") return false;
      if (survey_.maps || !map.tables.empty()) {
        pass_over(name, "another table of maps is used");
      } else if (is_readable(name, [&] { static_cast<void>(MapTable({path_of(name)}, silent_)); })) {
        survey_.maps = {name, "a table of maps"};
        map.tables = {path_of(name)};
      }
      return true;
    });
  }

  /// Names that may be a map's, each with where it stands, from the most telling to the least.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> names_of_map(const MapTable& table) const {
    std::vector<std::pair<std::string, std::string>> names;
    const auto add_words = [&](const fs::path& path) {
      const std::string where = "the name " + to_text(path.filename());
      names.emplace_back(to_text(path.stem()), where);
      for (const std::string& word : words_in_name(path)) names.emplace_back(word, where);
    };
    for (const FoundSource& source : contents_.sources)
      names.emplace_back(source.prefix, "the screenshots' names");
    for (const auto& [name, plan] : plans_) names.emplace_back(plan.prefix, to_text(name));
    if (survey_.maps && table.all().size() == MapTable().all().size() + 1)
      names.emplace_back(table.all().back().name, to_text(survey_.maps->path));
    add_words(real_path(folder_));
    for (const auto* files :
         {&contents_.heights, &contents_.topo_files, &contents_.texts, &contents_.pictures})
      std::ranges::for_each(*files, add_words);
    return names;
  }

  void choose_map(const MapChoice& given) {
    survey_.map = chosen_map(given, run_.reporter);
    // grad_meh's pictures bring their own map, with its grid.
    if (survey_.map || !contents_.grad_meh.empty()) return;
    const MapTable table(given.tables, silent_);
    for (const auto& [name, where] : names_of_map(table)) {
      if (table.find(name) == nullptr) continue;
      survey_.map = *table.find(name);
      survey_.map_origin = where;
      return;
    }
  }

  /// The units of a file of whole numbers, as far as its name gives them.
  static std::optional<double> scale_in_name(const fs::path& name) {
    if (has_word(name, {"cm"})) return 0.01;
    return has_word(name, {"mm"}) ? std::optional(0.001) : std::nullopt;
  }

  void choose_heights(const HeightReading& given) {
    std::vector<fs::path> names = contents_.heights;
    if (given.file) names = {path_from(folder_, *given.file)};
    // A .terr is small, and stands for the finest heights that there are.
    const auto size_of = [&](const fs::path& name) {
      return std::pair(plain_extension(name) == "terr", status_of(path_of(name)).value_or(FileStatus{}).size);
    };
    std::ranges::stable_sort(names, std::greater{}, size_of);
    for (const fs::path& name : names) {
      if (survey_.heights) {
        pass_over(name, "the heights of " + to_text(survey_.heights->path) + " are used");
      } else if (given.file) {
        take_heights(name, given);
      } else {
        is_readable(name, [&] { take_heights(name, given); });
      }
    }
  }

  void take_heights(const fs::path& name, HeightReading units) {
    units.file = path_of(name);
    const bool needs_scale = !units.scale && holds_levels(*units.file);
    if (needs_scale) units.scale = scale_in_name(name);
    if (needs_scale && !units.scale) {
      survey_.unscaled_heights.push_back(name);
      return pass_over(name, "it holds whole numbers, so height-scale must give the metres for each");
    }
    const Heights heights = read_heights(units, extent_of(survey_.map), silent_).value();
    survey_.heights = {
        name, fmt::format("{}x{} heights, {:g} m apart{}", heights.columns, heights.rows,
                          heights.cell_x.value, needs_scale ? ", in the units that its name gives" : "")};
    survey_.height_units = units;
    const auto some_are = [&](const auto& is_wet) {
      constexpr std::ptrdiff_t samples_per_wet_one = 100;
      return std::ranges::count_if(heights.samples, is_wet) >
             std::ssize(heights.samples) / samples_per_wet_one;
    };
    survey_.has_sea = some_are([](float height) { return height <= 0; });
    survey_.has_sea_bed = some_are([](float height) { return height < 0; });
    take_extent_from(heights, name);
  }

  /// Heights that start at the world's origin give the map its size.
  void take_extent_from(const Heights& heights, const fs::path& name) {
    if (survey_.map || !contents_.grad_meh.empty()) return;
    for (const double inset : {0.0, 0.5}) {
      const Extent extent{heights.cell_x * (heights.columns - 1 + 2 * inset),
                          heights.cell_z * (heights.rows - 1 + 2 * inset)};
      const WorldPoint first{heights.cell_x * inset, extent.height - heights.cell_z * inset};
      if (std::abs((first.x - heights.north_west.x).value) +
              std::abs((first.z - heights.north_west.z).value) >
          0.001)
        continue;
      survey_.map = chosen_map({.extent = extent}, silent_);
      survey_.map_origin = to_text(name);
    }
  }

  void add_picture(const fs::path& name) {
    constexpr int smallest_map = 256;
    PixelSize size;
    if (!is_readable(name, [&] { size = probe_picture_size(path_of(name)); })) return;
    if (std::max(size.width, size.height) < smallest_map) {
      pass_over(name, "it is too small for a map");
    } else if (!survey_.map) {
      pass_over(name, "--map or --extent must say what a picture covers");
    } else if (!has_shape_of(survey_.map->extent, size)) {
      pass_over(name, fmt::format("its {} pixels do not have the map's shape", to_text(size)));
    } else {
      survey_.sources.push_back(
          {{name, fmt::format("a picture of {} pixels, taken to show the whole map", to_text(size))},
           FoundSource::Kind::picture});
    }
  }

  /// Opens screenshots as a build would, since --relief auto refuses a grid that it cannot correct.
  void try_corrections(FoundSource& source) {
    const ScreenshotFolder files = scan_screenshots(path_of(source.path), std::nullopt, std::nullopt);
    if (std::ranges::any_of(files.shots, [](const auto& shot) { return !shot.second.tombstone.empty(); })) {
      source.what += ", of which some were deleted, so the settings must be those of its last build";
      return;
    }
    const auto refusal_with = [&](bool has_corrections) {
      return refusal_of([&] {
        WorkFolder no_work(std::nullopt);
        open_source(path_of(source.path),
                    {.map = survey_.map, .corrections = {.matches_relief = has_corrections}}, no_work, false,
                    {run_.jobs, silent_});
      });
    };
    const std::optional<std::string> refusal = refusal_with(true);
    // A capture that has only begun is refused either way.
    if (!refusal || (has_whole_screenshot(files) && refusal_with(false))) return;
    source.takes_corrections = false;
    source.what += ", which cannot be corrected: " + *refusal;
  }

  void choose_sources() {
    survey_.sources = contents_.sources;
    for (const fs::path& name : contents_.pictures) add_picture(name);
    std::ranges::stable_sort(survey_.sources, {}, [](const FoundSource& source) {
      return std::tuple(source.kind, source.path != "shots", -static_cast<std::ptrdiff_t>(source.pictures));
    });
    for (FoundSource& source : survey_.sources) {
      if (source.takes_corrections) try_corrections(source);
    }
    choose_plan();
  }

  /// Takes the largest plan of the first source's screenshots, which is the whole capture's.
  void choose_plan() {
    const auto rank = [&](const auto& entry) {
      const CapturePlan& plan = entry.second;
      const bool fits = survey_.sources.empty() || survey_.sources.front().prefix == plan.prefix;
      return fits && std::ranges::none_of(plan.shots, &PlannedShot::is_reshoot) ? plan.shots.size() : 0;
    };
    const auto best = std::ranges::max_element(plans_, {}, rank);
    for (const auto& entry : plans_) {
      if (&entry == &*best && rank(entry) > 0) {
        survey_.plan = {entry.first, "a plan of " + counted(entry.second.shots.size(), "position")};
      } else {
        pass_over(entry.first, "it is not the plan of the whole capture");
      }
    }
  }

  /// Returns why the file is not one of features, or nullopt.
  std::optional<std::string> take_features(const fs::path& name) {
    return refusal_of([&] {
      const std::optional<TerrainDepth> depth =
          survey_.map ? std::optional(TerrainDepth{survey_.map->extent.rect().north, "the map"})
                      : std::nullopt;
      const std::size_t count = read_features({path_of(name)}, depth, silent_).size();
      if (count == 0) throw InputError(name, "it has no roads, buildings or forests", "");
      if (survey_.heights) {
        survey_.features.push_back({name, counted(count, "feature")});
      } else {
        pass_over(name, "its features are drawn on a topographic map, which needs heights");
      }
    });
  }

  /// Each .topo is a whole world, so two would be drawn over each other.
  void choose_features() {
    for (const fs::path& folder : contents_.grad_meh) {
      const fs::path name = (folder / "geojson").lexically_normal();
      if (!is_folder(path_of(name))) continue;
      if (const std::optional<std::string> refusal = take_features(name)) pass_over(name, *refusal);
    }
    std::ranges::stable_sort(contents_.topo_files, std::greater{}, [&](const fs::path& name) {
      return status_of(path_of(name)).value_or(FileStatus{}).size;
    });
    std::optional<fs::path> taken;
    for (const fs::path& name : contents_.topo_files) {
      const std::optional<std::string> refusal =
          taken ? "the larger " + to_text(*taken) + " is used" : take_features(name);
      if (refusal) pass_over(name, *refusal);
      if (!refusal) taken = name;
    }
  }

  void take_points(const fs::path& name) {
    const std::vector<Point> points = read_points({path_of(name)}, {}, survey_.map, silent_);
    const auto is_on_map = [&](const Point& point) {
      const WorldRect map = survey_.map.value().extent.rect();
      return point.position.x >= map.west && point.position.x <= map.east && point.position.z >= map.south &&
             point.position.z <= map.north;
    };
    if (points.empty()) throw InputError(name, "it has no points", "");
    if (survey_.map && 2 * std::ranges::count_if(points, is_on_map) < std::ssize(points))
      throw InputError(name, "most of its points are off the map", "");
    survey_.points.push_back({name, counted(points.size(), "point")});
  }

  void take_zones(const fs::path& name) {
    survey_.zones.push_back({name, counted(read_zones({{path_of(name)}}, silent_).size(), "zone")});
  }

  void take_overlay(const fs::path& name) {
    make_site_overlays({.ready_made = {path_of(name)}}, std::nullopt, {}, std::nullopt, silent_);
    survey_.overlays.push_back({name, "shapes in GeoJSON"});
  }

  void take_styles(const fs::path& name) {
    if (read_text_file(path_of(name)).find("[style") == std::string::npos)
      throw InputError(name, "it has no [style.KIND] tables", "");
    read_styles({path_of(name)}, silent_);
    survey_.styles.push_back({name, "styles"});
  }

  void take_text(const fs::path& name) {
    if (name.filename() == "truth.json" || name.filename() == "calibration.json")
      return pass_over(name, "tilewright wrote it");
    is_readable(name, [&] {
      if (plain_extension(name) == "toml") return take_styles(name);
      if (has_word(name, {"zone", "zones", "sites", "boundary"}) && !refusal_of([&] { take_zones(name); }))
        return;
      if (!plain_extension(name).ends_with("json")) return take_points(name);
      if (!take_features(name)) return;
      const std::string text = read_text_file(path_of(name), limits::data_file_bytes);
      const bool has_shapes =
          text.find("LineString\"") != std::string::npos || text.find("Polygon\"") != std::string::npos;
      return has_shapes ? take_overlay(name) : take_points(name);
    });
  }

  void choose_logo() {
    for (const fs::path& name : contents_.logos) {
      if (survey_.logo) {
        pass_over(name, to_text(survey_.logo->path) + " is the logo");
      } else if (is_readable(name, [&] { read_web_picture(path_of(name)); })) {
        survey_.logo = {name, "a logo"};
      }
    }
  }

  fs::path folder_;
  const Run& run_;
  Reporter silent_;  ///< A build gives the readers' warnings.
  FolderContents contents_;
  std::map<fs::path, CapturePlan> plans_;
  Survey survey_;
};

}  // namespace

Survey survey_folder(const fs::path& folder, MapChoice map, const HeightReading& heights, const Run& run) {
  return Surveyor(folder, run).survey(std::move(map), heights);
}

}  // namespace tilewright
