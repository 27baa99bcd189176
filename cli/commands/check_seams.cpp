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
  int count = 10;
  std::optional<std::filesystem::path> heat_map;
};

struct Summary {
  std::size_t matched = 0;
  std::size_t over_limit = 0;
  double jump = 0;
  double brightness_percent = 0;
  std::span<const Seam> worst;
  ReferenceGrid grid;
};

/// The seams are sorted, the worst first.
Summary summarise(const CheckedSeams& survey, const SeamArguments& arguments) {
  const std::vector<Seam>& seams = survey.seams;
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
          std::span(seams).first(std::min(seams.size(), static_cast<std::size_t>(arguments.count))),
          frame_of(survey.map).grid};
}

Json as_json(const SeamReport& survey, const Summary& summary) {
  Json json{{"seams", survey.seams.size()},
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
  for (const InputError& fault : survey.damaged) json["damaged"].push_back(to_json(fault));
  return json;
}

std::string as_text(const SeamReport& survey, const Summary& summary, const SeamArguments& arguments) {
  constexpr std::string_view row = "{:<9}{:<16}{:>8}{:>12}\n";
  std::string text = fmt::format(row, "GRID", "X,Z", "JUMP", "BRIGHTNESS");
  for (const Seam& seam : summary.worst) {
    text += fmt::format(row, grid_reference(seam.middle, summary.grid),
                        fmt::format("{:.0f},{:.0f}", seam.middle.x.value, seam.middle.z.value),
                        seam.jump ? fmt::format("{:.2f} m", seam.jump->value) : "-",
                        fmt::format("{:.1f}%", 100 * seam.brightness));
  }
  text += fmt::format("{} differ by {}{:.1f}% in brightness (root mean square); {} past a limit\n",
                      counted(survey.seams.size(), "seam"),
                      summary.matched > 0 ? fmt::format("{:.2f} m in position and ", summary.jump) : "",
                      summary.brightness_percent, summary.over_limit);

  const SeamLimits& limits = arguments.limits;
  const Corrections& used = arguments.job.crop.corrections;
  if (!used.matches_relief &&
      std::ranges::any_of(survey.seams, [&](const Seam& seam) { return seam.jump > limits.jump; }))
    text += "--relief auto would lessen the jumps.\n";
  if (!used.balance && std::ranges::any_of(survey.seams, [&](const Seam& seam) {
        return seam.brightness > limits.brightness;
      }))
    text += "--balance would even out the brightness.\n";
  return text;
}

ExitCode check_seams(SeamArguments& arguments, Console& console) {
  CheckedSeams survey = run_check_seams(arguments.resolved(console), console.run());
  for (const InputError& fault : survey.damaged) console.error(fault.what());
  if (survey.seams.empty()) {
    throw Error(arguments.job.source, "has no neighbouring screenshots that overlap enough to be compared",
                "Give whole screenshots that overlap, not _tile crops or .done markers");
  }
  std::ranges::stable_sort(survey.seams, std::greater(),
                           [&](const Seam& seam) { return arguments.limits.badness(seam); });
  if (arguments.heat_map)
    write_file(*arguments.heat_map, encode_png(draw_seam_map(survey, arguments.limits), PngEffort::compact));

  const Summary summary = summarise(survey, arguments);
  Console::answer(console.wants_json() ? to_text(as_json(survey, summary))
                                       : as_text(survey, summary, arguments));
  return summary.over_limit > 0 || !survey.damaged.empty() ? exit_faults_found : exit_done;
}

}  // namespace

Command check_seams_command() {
  const auto arguments = std::make_shared<SeamArguments>();
  TileJob& job = arguments->job;
  const auto read_percent = [](const std::string& text) { return read_number(text, 0.01, 1000) / 100; };
  Command command{
      "check seams",
      "Exit 3 if a seam would jump, in position or brightness, under these crop options",
      "tilewright check seams shots --relief auto --balance -o seams.png",
      {argument("SHOTS", "A folder of screenshots", store(job.source, read_path)),
       {"--max-jump", "M", "The limit on one seam (0.4)", store(arguments->limits.jump, read_length)},
       {"--max-brightness", "PERCENT", "The limit on one seam (3)",
        store(arguments->limits.brightness, read_percent)},
       {"--worst", "N", "How many seams to list (10)", store(arguments->count, read_integer, 0, 100'000'000)},
       {"-o,--output", "FILE", "Draw a heat map, as a .png", store(arguments->heat_map, read_png_output)}},
      [arguments](Console& console) { return check_seams(*arguments, console); }};
  command.add("Map", map_options(arguments->map));
  command.add("Crop", cutting_options(*arguments));
  command.add("Crop", correction_options(job.crop.corrections));
  command.add("Heights", height_unit_options(arguments->heights()));
  return command;
}

}  // namespace tilewright
