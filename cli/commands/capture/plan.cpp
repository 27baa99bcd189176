#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "capture/spacing.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/camera_options.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

struct PlanArguments {
  CapturePlan plan;
  std::optional<int> step;
  bool is_sparse = false;
  Waits waits;
  PlanArea area;
  MapChoice map;
  std::optional<std::string> prefix;
  ZoneChoice zones;
  HeightReading heights;
  std::optional<std::filesystem::path> output;
};

/// The same area as a dense or a sparse plan, by that word.
using PlanChoices = std::map<std::string, CapturePlan>;

Json cost_as_json(const CapturePlan& plan) {
  const Forecast expected = forecast(plan);
  return {{"step", plan.step},
          {"tile_step", plan.tile_step.value_or(plan.step)},
          {"positions", plan.shots.size()},
          {"seconds", std::lround(expected.duration.value)},
          {"bytes", expected.bytes}};
}

Json as_json(const CapturePlan& plan, const PlanChoices& choices) {
  const Forecast expected = forecast(plan);
  Json costs = Json::object();
  for (const auto& [name, choice] : choices) costs[name] = cost_as_json(choice);
  return {{"positions", plan.shots.size()},
          {"prefix", plan.prefix},
          {"step", plan.step},
          {"tile_step", plan.tile_step.value_or(plan.step)},
          {"area", to_json(plan.area.value())},
          {"pitch", rounded_to(expected.pitch.value, 3)},
          {"metres_per_pixel", rounded_to(plan.step / expected.pitch.value, 7)},
          {"overlap", {rounded_to(expected.overlap_x, 3), rounded_to(expected.overlap_z, 3)}},
          {"seconds", std::lround(expected.duration.value)},
          {"bytes", expected.bytes},
          {"choices", costs}};
}

std::string describe_capture_time(Seconds duration) {
  const long minutes = std::lround(duration.value / 60);
  return minutes < 2 ? fmt::format("{:.0f} s", duration.value)
                     : fmt::format("{} h {:02} min", minutes / 60, minutes % 60);
}

std::string describe_choices(const PlanChoices& choices) {
  std::string text;
  for (const auto& [name, plan] : choices) {
    const Forecast expected = forecast(plan);
    text += fmt::format("{:<9}{}: {} {} m apart, {} and {}\n", text.empty() ? "Choices" : "", name,
                        counted(plan.shots.size(), "screenshot"), plan.step,
                        describe_capture_time(expected.duration), describe_bytes(expected.bytes));
  }
  return text;
}

std::string as_text(const CapturePlan& plan) {
  constexpr std::uint64_t worth_deleting = 10'000'000'000;
  const Forecast expected = forecast(plan);
  std::string text = fmt::format(
      "Cameras  {}, {} m apart and {} m high\n"
      "Pitch    {:.2f} px ({:.4f} m a pixel)\n",
      counted(plan.shots.size(), "position"), plan.step, plan.altitude.value, expected.pitch.value,
      plan.step / expected.pitch.value);
  if (plan.tile_step)
    text += fmt::format("Tiles    {} m and about {:.0f} px\n", *plan.tile_step,
                        expected.pitch.value * *plan.tile_step / plan.step);
  text += fmt::format(
      "Overlap  {:.0f}% east to west, {:.0f}% north to south\n"
      "Time     at least {}\n"
      "Disk     up to about {}",
      100 * expected.overlap_x, 100 * expected.overlap_z, describe_capture_time(expected.duration),
      describe_bytes(expected.bytes));
  if (expected.bytes > worth_deleting && expected.master_bytes < expected.bytes)
    text += fmt::format(", or {} with `build --watch --relief auto --balance --delete-screenshots`",
                        describe_bytes(expected.master_bytes));
  return text + '\n';
}

/// Plans the area both ways, for comparison with `made`. A choice that cannot be planned is left out.
PlanChoices choices_for(const CapturePlan& made, PlanArea area, Waits waits) {
  if (area.is_trial) return {};
  const bool is_made_sparse = area.covers_rim;
  PlanChoices choices;
  for (const bool is_sparse : {false, true}) {
    CapturePlan plan = is_sparse ? with_sparse_step(made) : with_dense_step(made);
    try {
      if (is_sparse != is_made_sparse || plan.step != made.step) {
        Reporter silent;  // Its warnings were given for `made`.
        check_camera(plan);
        plan.shots.clear();
        area.covers_rim = is_sparse;
        plan_area(plan, area, waits, silent);
      }
      choices[is_sparse ? "sparse" : "dense"] = std::move(plan);
    } catch (const Error&) {
      continue;
    } catch (const UsageError&) {
      continue;
    }
  }
  return choices;
}

void choose_step(PlanArguments& arguments, Reporter& reporter) {
  CapturePlan& plan = arguments.plan;
  if (arguments.is_sparse && arguments.step)
    throw UsageError("--sparse chooses the step, so --step does not go with it");
  plan.step = arguments.step.value_or(plan.step);
  if (arguments.is_sparse) plan = with_sparse_step(plan);
  arguments.area.covers_rim = arguments.is_sparse;
  check_camera(plan);
  if (!arguments.is_sparse) warn_of_little_overlap(plan, reporter);
}

ExitCode make_plan(PlanArguments& arguments, Console& console) {
  CapturePlan& plan = arguments.plan;
  PlanArea& area = arguments.area;
  choose_step(arguments, console);
  const std::optional<WorldMap> map = chosen_map(arguments.map, console);
  area.extent = extent_of(map);
  area.zones = read_zones(arguments.zones, console);
  area.heights = read_heights(arguments.heights, area.extent, console);
  if (map && is_plain_prefix(map->name)) plan.prefix = map->name;
  // A trial gets its own prefix, so that the full capture does not reuse shots from a wrongly set camera.
  plan.prefix =
      arguments.prefix.value_or(area.is_trial ? plan.prefix + std::string(trial_suffix) : plan.prefix);
  plan_area(plan, area, arguments.waits, console);
  if (arguments.output) write_plan(*arguments.output, plan);

  const bool has_choice = !area.is_reshoot;  // A reshoot must keep its camera.
  const PlanChoices choices = choices_for(plan, std::move(area), arguments.waits);
  if (console.wants_json()) {
    Console::answer(as_json(plan, choices));
  } else {
    Console::answer(as_text(plan) + (has_choice ? describe_choices(choices) : ""));
    console.summary(arguments.output ? "Wrote " + to_text(*arguments.output) + '\n'
                                     : "Give -o FILE to write the plan\n");
  }
  return exit_done;
}

}  // namespace

Command capture_plan_command() {
  const auto arguments = std::make_shared<PlanArguments>();
  PlanArea& area = arguments->area;
  return {
      .name = "capture plan",
      .summary = "Plan the camera positions for capturing a map",
      .description = R"(
Makes a plan: the list of camera positions that the addon follows when it takes the screenshots. It also
predicts the pitch, the overlap between screenshots, the time and the disk space, and compares what a dense
and a sparse capture of the same area would cost.

The map is divided into square cells of one step. The plan has a camera over the centre of each cell that
touches the map, the region and the zones, whichever are given. It goes column by column, and turns at each
end. A warning says if the overlap is too small to calibrate on hills or to use `--relief auto`.

`--sparse` takes the longest step at which a screenshot is still 2.2 steps wide and 1.25 steps high, rounded
down to a multiple of 4 m. Two cameras of a row then see every point, which is what `--relief auto` needs.
The plan also carries a tile step that gives tiles of about 550 pixels. Where a region or a zone ends on land,
each row gets one more camera at that end, unless it would be off the map.
)",
      .example = "tilewright capture plan --map everon -o plan.txt",
      .options = joined(
          {group("Options",
                 {{"-o,--output", "FILE",
                   "Write the plan to this file. Without it, only the predictions are printed",
                   file_output(arguments->output)},
                  flag("--test",
                       "Plan only a trial of 3x3 positions near the middle, on land if "
                       "`--heights` is given. The prefix gets `-trial` added",
                       area.is_trial),
                  flag("--reshoot",
                       "Make the addon take these screenshots again even if they exist, for "
                       "example after a game patch",
                       area.is_reshoot),
                  flag("--sparse",
                       "Take the longest step that `--relief auto` still corrects well. That needs about a "
                       "quarter of the screenshots",
                       arguments->is_sparse),
                  {"--step", "M", "The step: whole metres between neighbouring cameras",
                   store(arguments->step, read_integer, 1, 10'000).by_default(shown(arguments->plan.step))},
                  {"--prefix", "TEXT",
                   "The start of each screenshot's name, made of letters, digits, `-` and `_`",
                   store(arguments->prefix, read_text).by_default("the map's name")}}),
           group("Area", map_options(arguments->map)),
           group("Area", {{"--region", "W,S,E,N",
                           "Plan only the cells that touch this rectangle, given by its west, south, east "
                           "and north edges in metres",
                           store(area.region, read_region)}}),
           group("Area", zone_options(arguments->zones)),
           group("Camera", camera_options(arguments->plan, arguments->waits)),
           group("Sea",
                 {flag("--skip-sea", "Skip cells that have no land in or next to them. Needs `--heights`",
                       area.skips_sea),
                  {"--sea-level", "M", "The height of the sea, for `--skip-sea`",
                   store(area.sea_level, read_signed_length)}}),
           height_options(arguments->heights)}),
      .json = {{"`positions`", "The number of camera positions"},
               {"`prefix`, `step`, `tile_step`", "The plan's settings"},
               {"`area`", "The west, south, east and north edges of the planned area, in metres"},
               {"`pitch`, `metres_per_pixel`",
                "The predicted pitch in pixels, and the scale that follows from it"},
               {"`overlap`",
                "The fractions by which neighbouring screenshots overlap, east to west and north to south"},
               {"`seconds`, `bytes`", "The least time that the capture takes, and about the most disk space"},
               {"`choices`",
                "For `dense` and `sparse`, the `step`, `tile_step`, `positions`, `seconds` and `bytes` of "
                "the same area. It is empty for a trial"}},
      .exit_codes = {{exit_usage, "This includes a step that would leave gaps between the screenshots"}},
      .run = run_with(arguments, make_plan),
      .takes_project = true};
}

}  // namespace tilewright
