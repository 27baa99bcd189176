#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <tuple>

#include "capture/simulator/simulate.hpp"
#include "cli/commands/commands.hpp"
#include "cli/config.hpp"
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

/// The earlier island, changed only as the options say, which so can stand for a game's patch.
Simulation on_island_of(const Simulation& earlier, Simulation settings, const std::set<std::string>& given) {
  settings.corner = earlier.corner;
  settings.columns = earlier.columns;
  settings.rows = earlier.rows;
  if (!given.contains("--seed")) settings.seed = earlier.seed;
  if (!given.contains("--relief")) settings.relief = earlier.relief;
  if (!given.contains("--house-height")) settings.house_height = earlier.house_height;
  if (!given.contains("--no-trees")) settings.has_no_trees = earlier.has_no_trees;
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

/// Returns how many screenshots were taken.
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
  if (console.wants_json()) {
    Console::answer(Json{{"screenshots", count},
                         {"pitch", settings.pitch().value},
                         {"step", settings.step},
                         {"extent", to_json(settings.extent())},
                         {"truth", truth}});
  } else {
    console.summary(fmt::format("Wrote {} of {} with a true pitch of {:.2f} px; see {}\n",
                                counted(count, "screenshot"), to_text(settings.size), settings.pitch().value,
                                truth));
  }
  return exit_done;
}

std::vector<Option> noting_use(std::vector<Option> options, std::set<std::string>& given) {
  for (Option& option : options) {
    option.set = [&given, name = long_name(option), set = option.set](const std::string& text) {
      set(text);
      given.insert(name);
    };
  }
  return options;
}

/// What a plan would set.
std::vector<Option> plan_options(Simulation& settings) {
  const auto set_grid = [&settings](const std::string& text) {
    std::tie(settings.columns, settings.rows) = read_dimensions(text, 1, limits::grid_span);
  };
  const auto set_size = [&settings](const std::string& text) {
    std::tie(settings.size.width, settings.size.height) = read_dimensions(text, 16, limits::picture_side);
  };
  return {
      {"--grid", "COLUMNSxROWS", "Cameras; the island fills their area (10x8)", set_grid},
      {"--screen,--size", "WxH", "Pixels of a screenshot (1280x720)", set_size},
      {"--step", "M", "Whole metres between cameras (100)", store(settings.step, read_integer, 1, 10'000)},
      {"--altitude", "M", "Metres above the ground under the camera (950)",
       store(settings.altitude, read_number, 40, 100'000)},
      {"--fov", "DEG", "Vertical field of view (15)", store(settings.fov, read_angle, 1, 90)},
      {"--prefix", "TEXT", "Starts each file's name (island)", store(settings.prefix, read_text)}};
}

std::vector<Option> island_options(Simulation& settings) {
  return {
      {"--relief", "M", "About the highest hill; 0 makes everything flat (30)",
       store(settings.relief, read_number, 0, 2000)},
      {"--exposure", "SHARE", "Each screenshot's gain is 1, give or take this (0)",
       store(settings.exposure, read_number, 0, 1)},
      {"--vignette", "SHARE", "Light lost in the corners (0)", store(settings.vignette, read_number, 0, 1)},
      {"--grain", "LEVELS", "Noise (1)", store(settings.grain, read_number, 0, 50)},
      {"--waves", "LEVELS", "Ripples, new in each screenshot (1.5)",
       store(settings.waves, read_number, 0, 50)},
      {"--sway", "M", "How far treetops move between screenshots (0)",
       store(settings.sway, read_number, 0, 10)},
      {"--house-height", "M", "Of the flat roofs (6)", store(settings.house_height, read_number, 0, 200)},
      flag("--no-trees", "Leave the island bare", settings.has_no_trees),
      flag("--fixed-height", "Keep the cameras at --altitude above the sea", settings.has_fixed_height),
      flag("--true-map", "Also draw the island from straight above", settings.writes_true_map),
      {"--seed", "N", "Chooses the island (1)", store(settings.seed, read_integer, 0, 2'000'000'000)}};
}

std::vector<Option> play_options(SimulateArguments& arguments) {
  const auto fault = [](const char* name, const char* help, std::set<CameraPosition>& positions) {
    const auto add = [&positions](const std::string& text) {
      const auto [x, z] = read_point(text);
      positions.insert({std::llround(x.value), std::llround(z.value)});
    };
    return Option{name, "X,Z", help, add, Option::Kind::repeatable};
  };
  Play& play = arguments.play;
  return {{"--plan", "FILE", "Follow a plan, with its camera, as the editor would",
           store(arguments.plan, read_path)},
          {"--pace", "MS", "Take this long over writing each file (0)",
           [&play](const std::string& text) {
             play.pace = std::chrono::milliseconds(read_integer(text, 0, 60'000));
           }},
          fault("--drop", "Write no file for this camera", play.dropped),
          fault("--blacken", "Write a black frame", play.blackened),
          fault("--repeat", "Write the view of the camera before", play.repeated),
          fault("--cut", "Cut the file short", play.cut)};
}

}  // namespace

Command capture_simulate_command() {
  const auto arguments = std::make_shared<SimulateArguments>();
  Command command{"capture simulate",
                  "Take screenshots of a generated island, and write the truth about them",
                  "tilewright capture simulate shots --grid 12x12 --seed 7",
                  {argument("SHOTS", "The folder for the screenshots", store(arguments->folder, read_path))},
                  [arguments](Console& console) { return simulate(*arguments, console); }};
  command.add("The cameras, without --plan",
              noting_use(plan_options(arguments->settings), arguments->plan_options_given));
  command.add("Options", noting_use(island_options(arguments->settings), arguments->island_options_given));
  command.add("Playing the editor", play_options(*arguments));
  return command;
}

}  // namespace tilewright
