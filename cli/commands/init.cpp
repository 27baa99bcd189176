#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/project/project_file.hpp"
#include "cli/project/project_text.hpp"
#include "core/io/file_writer.hpp"
#include "core/io/paths.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

struct InitArguments : ProjectWishes {
  fs::path folder = ".";
  HeightReading heights;
  bool is_site_given = false;
};

std::vector<Finding> all_found(const Survey& survey) {
  std::vector<Finding> found(survey.sources.begin(), survey.sources.end());
  for (const auto* one : {&survey.plan, &survey.maps, &survey.heights, &survey.logo}) {
    if (*one) found.push_back(one->value());
  }
  for (const auto* some : {&survey.features, &survey.points, &survey.zones, &survey.overlays, &survey.styles})
    found.insert(found.end(), some->begin(), some->end());
  return found;
}

Json findings_json(const std::vector<Finding>& findings, const char* member) {
  Json list = Json::array();
  for (const auto& [path, what] : findings) list.push_back({{"path", to_text(path)}, {member, what}});
  return list;
}

std::string finding_rows(std::string_view label, const std::vector<Finding>& findings) {
  std::string text;
  for (const auto& [path, what] : findings) text += fmt::format("{:<9}{}: {}\n", label, to_text(path), what);
  return text;
}

std::string map_row(const Survey& survey) {
  if (!survey.map) return "";
  const Extent& extent = survey.map->extent;
  return fmt::format("Map      {}{:g}x{:g} m{}\n", survey.map->name.empty() ? "" : survey.map->name + ", ",
                     extent.width.value, extent.height.value,
                     survey.map_origin.empty() ? "" : ", going by " + survey.map_origin);
}

/// Turns the paths that were typed into the ones that the file needs.
void place_folders(InitArguments& arguments, const Survey& survey) {
  const auto from_project = [&](fs::path& path) {
    if (path.is_relative()) path = path_from(arguments.folder, path);
  };
  std::ranges::for_each(arguments.map.tables, from_project);
  if (arguments.work) from_project(*arguments.work);
  if (arguments.is_site_given) return from_project(arguments.site);
  // A site inside the source would be read as a part of it.
  if (std::ranges::find(survey.sources, ".", &FoundSource::path) != survey.sources.end()) {
    arguments.site = ".." / real_path(arguments.folder).filename().concat("-site");
    arguments.work = arguments.work.value_or(fs::path(arguments.site).concat(".work"));
  }
}

ExitCode init(InitArguments& arguments, Console& console) {
  const fs::path file = (arguments.folder / project_file_name).lexically_normal();
  if (is_occupied(file))
    throw Error(file, "is there already, and `init` never replaces it", "Edit it, or move it away first");
  if (arguments.screen && !arguments.is_for_capture) console.warn("--screen is used only with --capture");
  make_folder(arguments.folder);
  const Survey survey = survey_folder(arguments.folder, arguments.map, arguments.heights, console.run());
  place_folders(arguments, survey);
  write_file(file, bytes_of(project_text(survey, arguments)));

  const bool awaits_capture = survey.sources.empty() && arguments.is_for_capture;
  if (survey.sources.empty() && !survey.heights && !survey.plan && !awaits_capture)
    console.warn("found no pictures and no usable heights. Give `source` or `heights` in " + to_text(file));
  const std::string next =
      fmt::format("tilewright {}{}", awaits_capture ? "capture plan --test -o plan.txt" : "build",
                  file.has_parent_path() ? " --config " + to_text(file) : "");
  const std::vector<Finding> found = all_found(survey);
  console.summary(map_row(survey) + finding_rows("Found", found) +
                      finding_rows("Skipped", survey.passed_over) +
                      fmt::format("Wrote {}. Look it over, and then run `{}`\n", to_text(file), next),
                  Json{{"project", to_text(file)},
                       {"map", survey.map ? to_json(*survey.map) : Json()},
                       {"found", findings_json(found, "what")},
                       {"skipped", findings_json(survey.passed_over, "reason")}});
  return exit_done;
}

Options init_options(InitArguments& arguments) {
  Option folder = argument("DIR", "The project's folder", store(arguments.folder, read_path));
  folder.binding.is_required = false;
  folder.binding.default_text = "the current folder";
  const Binding site{[&arguments](const std::string& text) {
    arguments.site = read_path(text);
    arguments.is_site_given = true;
  }};
  return joined(
      {group("Options",
             {folder,
              {"--site", "DIR", "The folder for the site", site.by_default("`site` in the project's folder")},
              {"--work", "DIR", "The work folder",
               store(arguments.work, read_path).by_default("beside the project file")},
              flag("--capture", "Prepare for screenshots that the addon has yet to take",
                   arguments.is_for_capture),
              {"--screen", "WxH", "With `--capture`, the size of the editor's view in pixels",
               store(arguments.screen, read_screen)}}),
       map_options(arguments.map), height_options(arguments.heights)});
}

}  // namespace

Command init_command() {
  const auto arguments = std::make_shared<InitArguments>();
  return {.name = "init",
          .summary = "Write a project file for what a folder holds",
          .description = R"(
Looks through DIR for screenshots, tiles, pictures, heights, roads, points, zones and a logo, and writes a short,
commented `tilewright.toml` for them. `tilewright build` then makes the site with no further arguments. It lists
what it found and what it skipped, asks nothing, and never replaces a file.

Screenshots get `--relief auto` and `--balance`, and heights give a topographic layer. Without `--map` or
`--extent`, the map is taken from a known map's name among the names of the files, or else from the heights. A file
of heights in whole numbers is used only if `--height-scale` is given, or its name has the word `cm` or `mm`.
)",
          .example = "tilewright init",
          .options = init_options(*arguments),
          .json = {{"`project`", "The path of the file that was written"},
                   {"`map`", "The map that was given or found, or null"},
                   {"`found`", "The `path` of each input that the project uses, and `what` it is"},
                   {"`skipped`", "The `path` of each other file or folder, and the `reason`"}},
          .exit_codes = {{exit_bad_data, "This includes a folder that has a `tilewright.toml` already"}},
          .run = run_with(arguments, init)};
}

}  // namespace tilewright
