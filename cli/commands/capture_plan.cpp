#include <fmt/core.h>
#include <nlohmann/json.hpp>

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
  Waits waits;
  PlanArea area;
  MapChoice map;
  std::optional<std::string> prefix;
  ZoneChoice zones;
  HeightReading heights;
  std::optional<std::filesystem::path> output;
};

Json as_json(const CapturePlan& plan, const Forecast& expected) {
  return {{"positions", plan.shots.size()},
          {"prefix", plan.prefix},
          {"step", plan.step},
          {"area", to_json(plan.area.value())},
          {"pitch", rounded_to(expected.pitch.value, 3)},
          {"metres_per_pixel", rounded_to(plan.step / expected.pitch.value, 7)},
          {"overlap", {rounded_to(expected.overlap_x, 3), rounded_to(expected.overlap_z, 3)}},
          {"seconds", std::lround(expected.duration.value)},
          {"bytes", expected.bytes}};
}

std::string as_text(const CapturePlan& plan, const Forecast& expected) {
  constexpr std::uint64_t worth_deleting = 10'000'000'000;
  const long minutes = std::lround(expected.duration.value / 60);
  return fmt::format(
      "Cameras  {}, {} m apart and {} m high\n"
      "Pitch    {:.2f} px ({:.4f} m a pixel)\n"
      "Overlap  {:.0f}% east to west, {:.0f}% north to south\n"
      "Time     at least {}\n"
      "Disk     up to about {}{}\n",
      counted(plan.shots.size(), "position"), plan.step, plan.altitude.value, expected.pitch.value,
      plan.step / expected.pitch.value, 100 * expected.overlap_x, 100 * expected.overlap_z,
      minutes < 2 ? fmt::format("{:.0f} s", expected.duration.value)
                  : fmt::format("{} h {:02} min", minutes / 60, minutes % 60),
      describe_bytes(expected.bytes),
      expected.bytes > worth_deleting
          ? ", or a tenth of that with `build --watch --relief auto --balance --delete-screenshots`"
          : "");
}

ExitCode make_plan(PlanArguments& arguments, Console& console) {
  CapturePlan& plan = arguments.plan;
  PlanArea& area = arguments.area;
  check_camera(plan, console);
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

  if (console.wants_json()) {
    Console::answer(as_json(plan, forecast(plan)));
  } else {
    Console::answer(as_text(plan, forecast(plan)));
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
predicts the pitch, the overlap between screenshots, the time and the disk space.

The map is divided into square cells of one step. The plan has a camera over the centre of each cell that
touches the map, the region and the zones, whichever are given. It goes column by column, and turns at each
end. A warning says if the overlap is too small to calibrate on hills or to use `--relief auto`.
)",
      .example = "tilewright capture plan --map everon -o plan.txt",
      .options = joined(
          {group("Options", {{"-o,--output", "FILE",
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
                             {"--step", "M", "The step: whole metres between neighbouring cameras",
                              store(arguments->plan.step, read_integer, 1, 10'000)},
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
               {"`prefix`, `step`", "The plan's settings"},
               {"`area`", "The west, south, east and north edges of the planned area, in metres"},
               {"`pitch`, `metres_per_pixel`",
                "The predicted pitch in pixels, and the scale that follows from it"},
               {"`overlap`",
                "The fractions by which neighbouring screenshots overlap, east to west and north to south"},
               {"`seconds`, `bytes`",
                "The least time that the capture takes, and about the most disk space"}},
      .exit_codes = {{exit_usage, "This includes a step that would leave gaps between the screenshots"}},
      .run = run_with(arguments, make_plan)};
}

}  // namespace tilewright
