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
      expected.bytes > worth_deleting ? ", or a tenth of that with `build --watch --delete-screenshots`"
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
  // A trial may have been shot with the wrong camera, and the full capture must not take its files for its
  // own.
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
  Command command{
      "capture plan",
      "List the camera positions for a map, and predict pitch, time and disk space",
      "tilewright capture plan --map everon -o plan.txt",
      {{"-o,--output", "FILE", "The plan to write, for the addon", store(arguments->output, read_output)},
       flag("--test", "Plan only a trial of 3x3", area.is_trial),
       flag("--reshoot", "Shoot these positions again, whatever is there", area.is_reshoot),
       {"--step", "M", "Whole metres between cameras (100)",
        store(arguments->plan.step, read_integer, 1, 10'000)},
       {"--prefix", "TEXT", "Starts each file's name (the map's name)", store(arguments->prefix, read_text)}},
      [arguments](Console& console) { return make_plan(*arguments, console); }};
  command.add("Area", map_options(arguments->map));
  command.add("Area", {{"--region", "W,S,E,N", "Only the cells that have some of this ground",
                        store(area.region, read_region)}});
  command.add("Area", zone_options(arguments->zones));
  command.add("Camera", camera_options(arguments->plan, arguments->waits));
  command.add("Sea", {flag("--skip-sea", "With --heights, leave out open sea", area.skips_sea),
                      {"--sea-level", "M", "Its height (0)", store(area.sea_level, read_signed_length)}});
  command.add("Sea", height_options(arguments->heights));
  return command;
}

}  // namespace tilewright
