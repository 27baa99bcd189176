#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "core/image/png/png_writer.hpp"
#include "core/statistics.hpp"
#include "crop/checks/seam_map.hpp"
#include "pipeline/inspections.hpp"
#include "world/grid_reference.hpp"

namespace tilewright {
namespace {

struct SeamArguments : TileArguments {
  SeamLimits limits;
  int listed = 10;
  std::optional<std::filesystem::path> heat_map;
};

struct SeamSummary {
  std::size_t matched = 0;
  std::size_t over_limit = 0;
  double jump = 0;
  double brightness_percent = 0;
  std::span<const Seam> worst;
  ReferenceGrid grid;
};

/// Expects the seams to be sorted with the worst first.
SeamSummary summarise(const CheckedSeams& checked, const SeamArguments& arguments) {
  const std::vector<Seam>& seams = checked.seams;
  std::vector<double> jumps;
  std::vector<double> differences;
  for (const Seam& seam : seams) {
    if (seam.jump) jumps.push_back(seam.jump->value);
    differences.push_back(seam.brightness);
  }
  const auto over =
      std::ranges::count_if(seams, [&](const Seam& seam) { return arguments.limits.badness(seam) > 1; });
  return {jumps.size(),
          static_cast<std::size_t>(over),
          rounded_to(root_mean_square(jumps), 3),
          rounded_to(100 * root_mean_square(differences), 2),
          std::span(seams).first(std::min(seams.size(), static_cast<std::size_t>(arguments.listed))),
          frame_of(checked.map).grid};
}

Json as_json(const SeamReport& checked, const SeamSummary& summary) {
  Json json{{"seams", checked.seams.size()},
            {"matched", summary.matched},
            {"over_limit", summary.over_limit},
            {"rms_m", summary.jump},
            {"brightness_pct", summary.brightness_percent},
            {"worst", Json::array()},
            {"damaged", Json::array()}};
  for (const Seam& seam : summary.worst) {
    json["worst"].push_back({{"grid", grid_reference(seam.middle, summary.grid)},
                             {"x", json_number(seam.middle.x.value)},
                             {"z", json_number(seam.middle.z.value)},
                             {"runs", seam.runs_north ? "north" : "east"},
                             {"jump_m", seam.jump ? Json(rounded_to(seam.jump->value, 3)) : Json()},
                             {"brightness_pct", rounded_to(100 * seam.brightness, 2)}});
  }
  for (const InputError& fault : checked.damaged) json["damaged"].push_back(to_json(fault));
  return json;
}

std::string as_text(const SeamReport& checked, const SeamSummary& summary, const SeamArguments& arguments) {
  constexpr std::string_view row = "{:<9}{:<16}{:>8}{:>12}\n";
  std::string text = fmt::format(row, "GRID", "X,Z", "JUMP", "BRIGHTNESS");
  for (const Seam& seam : summary.worst) {
    text += fmt::format(row, grid_reference(seam.middle, summary.grid),
                        fmt::format("{:.0f},{:.0f}", seam.middle.x.value, seam.middle.z.value),
                        seam.jump ? fmt::format("{:.2f} m", seam.jump->value) : "-",
                        fmt::format("{:.1f}%", 100 * seam.brightness));
  }
  text += fmt::format("{} differ by {}{:.1f}% in brightness (root mean square); {} over a limit\n",
                      counted(checked.seams.size(), "seam"),
                      summary.matched > 0 ? fmt::format("{:.2f} m in position and ", summary.jump) : "",
                      summary.brightness_percent, summary.over_limit);

  const SeamLimits& limits = arguments.limits;
  const Corrections& used = arguments.job.crop.corrections;
  if (!used.matches_relief &&
      std::ranges::any_of(checked.seams, [&](const Seam& seam) { return seam.jump > limits.jump; }))
    text += "--relief auto would reduce the jumps.\n";
  if (!used.balance && std::ranges::any_of(checked.seams, [&](const Seam& seam) {
        return seam.brightness > limits.brightness;
      }))
    text += "--balance would even out the brightness.\n";
  return text;
}

ExitCode check_seams(SeamArguments& arguments, Console& console) {
  CheckedSeams checked = run_check_seams(arguments.resolved(console), console.run());
  for (const InputError& fault : checked.damaged) console.error(fault.what());
  if (checked.seams.empty()) {
    throw Error(arguments.job.source, "has no neighbouring pictures that can be compared",
                "Give tiles that meet, or screenshots that overlap and have not been deleted");
  }
  std::ranges::stable_sort(checked.seams, std::greater(),
                           [&](const Seam& seam) { return arguments.limits.badness(seam); });
  if (arguments.heat_map)
    write_file(*arguments.heat_map, encode_png(draw_seam_map(checked, arguments.limits), PngEffort::compact));

  const SeamSummary summary = summarise(checked, arguments);
  Console::answer(console.wants_json() ? to_text(as_json(checked, summary))
                                       : as_text(checked, summary, arguments));
  return summary.over_limit > 0 || !checked.damaged.empty() ? exit_faults_found : exit_done;
}

}  // namespace

Command check_seams_command() {
  const auto arguments = std::make_shared<SeamArguments>();
  TileJob& job = arguments->job;
  const auto read_percent = [](const std::string& text) { return read_number(text, 0.01, 1000) / 100; };
  return {
      .name = "check seams",
      .summary = "Measure how well neighbouring tiles would meet",
      .description = R"(
Measures how well neighbouring tiles would meet if they were cut with these options, and lists the worst
seams. A seam is the edge between two tiles, and its jump is how far the ground is displaced across it. No
tiles are written, so use this command to choose `--relief` and `--balance` before a build.

Each tile is drawn a tenth past its edges, and eight patches along each seam are looked for in the
neighbouring tile. A jump of more than 7% of a tile is not found.

Pictures that do not overlap, such as the tiles of a finished map, show no jump. For them the command measures
the step in brightness between the pixels on either side of each seam.
)",
      .example = "tilewright check seams shots --relief auto --balance -o seams.png",
      .options = joined(
          {group("Options",
                 {or_from_project("source",
                                  argument("SHOTS", "A folder of screenshots or tiles, a site or an archive",
                                           input(job.source))),
                  {"--max-jump", "M", "The largest jump that a seam may have",
                   store(arguments->limits.jump, read_length)},
                  {"--max-brightness", "PERCENT", "The largest difference in brightness that a seam may have",
                   store(arguments->limits.brightness, read_percent)
                       .by_default(shown(100 * arguments->limits.brightness))},
                  {"--worst", "N", "How many seams to list",
                   store(arguments->listed, read_integer, 0, 100'000'000)},
                  {"-o,--output", "FILE", "Draw a heat map of the seams in this .png file",
                   chart_output(arguments->heat_map)}}),
           map_options(arguments->map), cutting_options(*arguments), height_options(arguments->heights())}),
      .json = {{"`seams`, `matched`, `over_limit`",
                "The numbers of all seams, of those whose jump could be measured, and of those over a limit"},
               {"`rms_m`, `brightness_pct`",
                "The root mean squares of the jumps and of the differences in brightness"},
               {"`worst`",
                "The worst seams, each with `grid`, `x`, `z`, `runs` (its direction), `jump_m` and "
                "`brightness_pct`. `jump_m` is null on blank ground, and without overlap"},
               {"`damaged`", "The `file` and the `cause` of each damaged screenshot"}},
      .exit_codes = {{exit_faults_found, "A seam is over a limit, or a screenshot is damaged"}},
      .run = run_with(arguments, check_seams)};
}

}  // namespace tilewright
