#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <tuple>

#include "capture/simulator/simulate.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

struct SimulateArguments {
  std::filesystem::path folder;
  Simulation settings;
  std::optional<std::filesystem::path> plan;
  Play play;
  std::set<std::string> plan_options_given;
  std::set<std::string> island_options_given;
};

/// Settings for a reshoot of the `earlier` island. Only the `given` options change it, as a game's patch
/// would.
Simulation on_island_of(const Simulation& earlier, Simulation settings, const std::set<std::string>& given) {
  settings.corner = earlier.corner;
  settings.columns = earlier.columns;
  settings.rows = earlier.rows;
  if (!given.contains("--seed")) settings.seed = earlier.seed;
  if (!given.contains("--relief")) settings.relief = earlier.relief;
  if (!given.contains("--house-height")) settings.house_height = earlier.house_height;
  if (!given.contains("--no-trees")) settings.has_no_trees = earlier.has_no_trees;
  if (!given.contains("--solid")) settings.is_solid = earlier.is_solid;
  if (!given.contains("--fixed-height")) settings.has_fixed_height = earlier.has_fixed_height;
  return settings;
}

void require_planned(const Play& play, const CapturePlan& plan) {
  for (const auto* faults : {&play.dropped, &play.blackened, &play.repeated, &play.cut}) {
    for (const CameraPosition camera : *faults) {
      if (std::ranges::count(plan.shots, camera, &PlannedShot::position) == 0)
        throw UsageError(fmt::format("the plan has no camera at {},{}", camera.x, camera.z));
    }
  }
}

/// Returns the number of screenshots.
std::size_t take_screenshots(SimulateArguments& arguments, const Run& run) {
  Simulation& settings = arguments.settings;
  const Play& play = arguments.play;
  if (arguments.plan) {
    const CapturePlan plan = read_plan(*arguments.plan);
    require_planned(play, plan);
    for (const std::string& name : arguments.plan_options_given)
      run.reporter.warn(name + " is not used, because the plan has its own");
    settings = simulation_of(plan, settings);
    if (const std::optional<Simulation> earlier = simulation_reshot_by(plan, arguments.folder))
      settings = on_island_of(*earlier, settings, arguments.island_options_given);
    return simulate_plan(arguments.folder, plan, play, settings, run);
  }
  if (play.pace.count() > 0 ||
      play.dropped.size() + play.blackened.size() + play.repeated.size() + play.cut.size() > 0) {
    throw UsageError("--pace, --drop, --blacken, --repeat and --cut need a --plan");
  }
  simulate_capture(arguments.folder, settings, run);
  return static_cast<std::size_t>(settings.columns) * static_cast<std::size_t>(settings.rows);
}

ExitCode simulate(SimulateArguments& arguments, Console& console) {
  const std::size_t count = take_screenshots(arguments, console.run());
  const Simulation& settings = arguments.settings;
  const std::string truth = to_text(arguments.folder / truth_file_name);
  console.summary(
      fmt::format("Wrote {} of {} with a true pitch of {:.2f} px; see {}\n", counted(count, "screenshot"),
                  to_text(settings.size), settings.pitch().value, truth),
      Json{{"screenshots", count},
           {"pitch", settings.pitch().value},
           {"step", settings.step},
           {"extent", to_json(settings.extent())},
           {"truth", truth}});
  return exit_done;
}

/// Makes each option add its name to `given` when it is used.
Options noting_use(Options options, std::set<std::string>& given) {
  for (Option& option : options) {
    option.binding.set = [&given, name = option.long_name(),
                          set = option.binding.set](const std::string& text) {
      set(text);
      given.insert(name);
    };
  }
  return options;
}

/// The options that a plan overrides.
Options plan_options(Simulation& settings) {
  const Binding grid{[&settings](const std::string& text) {
    std::tie(settings.columns, settings.rows) = read_dimensions(text, 1, limits::grid_span);
  }};
  return group(
      "Cameras, without --plan",
      {{"--grid", "COLUMNSxROWS", "The number of cameras each way. The island fills their area",
        grid.separated_by('x').by_default(fmt::format("{}x{}", settings.columns, settings.rows))},
       {"--screen,--size", "WxH", "The size of a screenshot, in pixels",
        store(settings.size, read_screen).separated_by('x')},
       {"--step", "M", "The step: whole metres between neighbouring cameras",
        store(settings.step, read_integer, 1, 10'000)},
       {"--altitude", "M", "The camera's height above the ground under it",
        store(settings.altitude, read_number, 40, 100'000)},
       {"--fov", "DEG", "The camera's vertical field of view", store(settings.fov, read_angle, 1, 90)},
       {"--prefix", "TEXT", "The start of each screenshot's name", store(settings.prefix, read_text)}});
}

Options island_options(Simulation& settings) {
  return joined(
      {group("Island",
             {{"--seed", "N", "Chooses the island. The same seed gives the same island",
               store(settings.seed, read_integer, 0, 2'000'000'000)},
              homonym({"--relief", "M",
                       "The approximate height of the highest hill. At 0, trees and houses are flat too",
                       store(settings.relief, read_number, 0, 2000)}),
              {"--house-height", "M", "The height of the houses' flat roofs",
               store(settings.house_height, read_number, 0, 200)},
              flag("--no-trees", "Grow no trees on the island", settings.has_no_trees),
              flag("--solid",
                   "Make the trees of leaves, and add towers and barns, all of which hide the ground",
                   settings.is_solid),
              flag("--true-map", "Also write `true-map.png`, which shows the island without perspective",
                   settings.writes_true_map)}),
       group("Differences between screenshots",
             {{"--exposure", "SHARE", "Make each screenshot lighter or darker by up to this fraction",
               store(settings.exposure, read_number, 0, 1)},
              {"--vignette", "SHARE", "The fraction of the light that is lost in a screenshot's corners",
               store(settings.vignette, read_number, 0, 1)},
              {"--grain", "LEVELS", "The strength of the noise, in pixel values",
               store(settings.grain, read_number, 0, 50)},
              {"--waves", "LEVELS", "The strength of the ripples on the water, in pixel values",
               store(settings.waves, read_number, 0, 50)},
              {"--sway", "M", "How far treetops move between screenshots",
               store(settings.sway, read_number, 0, 10)},
              flag("--fixed-height",
                   "Measure `--altitude` from the sea, so that all cameras are at the same height",
                   settings.has_fixed_height)})});
}

Options play_options(SimulateArguments& arguments) {
  const auto positions = [](std::set<CameraPosition>& target) {
    const auto add = [&target](const std::string& text) {
      const auto [x, z] = read_point(text);
      target.insert({std::llround(x.value), std::llround(z.value)});
    };
    return Binding{add}.repeatable();
  };
  Play& play = arguments.play;
  return group(
      "Following a plan",
      {{"--plan", "FILE", "Follow this plan, as the addon would in the editor", input(arguments.plan)},
       {"--pace", "MS", "Take this many milliseconds to write each file",
        store(play.pace, read_milliseconds, 60'000)},
       {"--drop", "X,Z", "Write no file for the camera at this position", positions(play.dropped)},
       {"--blacken", "X,Z", "Write a black screenshot for this camera", positions(play.blackened)},
       {"--repeat", "X,Z", "Write the previous camera's view for this camera", positions(play.repeated)},
       {"--cut", "X,Z", "Write only the start of this camera's file", positions(play.cut)}});
}

}  // namespace

Command capture_simulate_command() {
  const auto arguments = std::make_shared<SimulateArguments>();
  return {
      .name = "capture simulate",
      .summary = "Take screenshots of a generated island, to try tilewright without a game",
      .description = R"(
Generates an island and takes screenshots of it with a perspective camera, so that you can try tilewright
without a game. It replaces an earlier simulation in SHOTS, and refuses a folder that has other screenshots.

Beside the screenshots it writes `truth.json` with the true pitch and the houses, `heights.asc` with the
bare terrain, `features.geojson` with the roads, houses and woods, `supply-caches.json` with some points,
and `maps.json` with the map `island`.

With `--solid`, trees, towers and barns lean away from each camera and hide the ground behind them, even at
`--relief 0`. Most towers and barns stand on seams. `--true-map` then also writes `true-kinds.png`, in which
buildings are red and trees are green, and `true-surface.png`, which has the height of each pixel in the
Terrarium encoding.

With `--plan`, it acts as the addon does. It takes the plan's camera, area, prefix and order, adds only the
screenshots that the folder lacks, and writes `cameras.log`. Further options then imitate the faults of a
real capture.
)",
      .example = "tilewright capture simulate shots --grid 12x12 --seed 7",
      .options = joined({group("Arguments", {argument("SHOTS", "The folder in which to write the screenshots",
                                                      store(arguments->folder, read_path))}),
                         noting_use(plan_options(arguments->settings), arguments->plan_options_given),
                         noting_use(island_options(arguments->settings), arguments->island_options_given),
                         play_options(*arguments)}),
      .json = {{"`screenshots`", "The number of screenshots that were taken"},
               {"`pitch`, `step`", "The true pitch in pixels, and the step in metres"},
               {"`extent`", "The map's width and height in metres"},
               {"`truth`", "The path of `truth.json`"}},
      .run = run_with(arguments, simulate)};
}

}  // namespace tilewright
