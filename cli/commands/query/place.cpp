#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"
#include "world/rules/placement.hpp"

namespace tilewright {
namespace {

struct PlaceArguments : PointArguments {
  std::string from;
  PlacementRules rules;
  GroundRules ground;
  HeightReading heights;
  std::vector<std::filesystem::path> obstacles;
};

ExitCode query_place(PlaceArguments& arguments, Console& console) {
  if (arguments.rules.min_radius > arguments.rules.radius)
    throw UsageError("--min-radius must not be more than --radius");
  if (arguments.rules.then_safe && arguments.rules.method != PlacementMethod::near)
    throw UsageError("--safe goes with --method near. For the safe search alone, give --method safe");
  std::vector<Point> names = arguments.read(console);
  const std::vector<Point> obstacles =
      read_points(arguments.obstacles, arguments.reading, arguments.map, console);
  if (names.empty()) names = obstacles;

  const Ground ground(ground_rules_for(arguments.rules.method, arguments.ground), rect_of(arguments.map),
                      read_heights(arguments.heights, extent_of(arguments.map), console), obstacles);
  const Point result =
      place(locate(arguments.from, names, frame_of(arguments.map).grid).place, arguments.rules, ground);
  if (result.property("fallback") == "true") console.warn("nothing fits, so this is the fallback");
  return print_points({&result, 1}, frame_of(arguments.map), console);
}

Options search_options(PlacementRules& rules) {
  using enum PlacementMethod;
  const auto tries = [](PlacementMethod method) { return PlacementRules{.method = method}.most_tries(); };
  return group(
      "Search",
      {{"--method", "METHOD", "How to search: `ring`, `near`, `empty` or `safe`",
        choose<PlacementMethod>(rules.method,
                                {{"ring", ring}, {"near", near}, {"empty", empty}, {"safe", safe}})},
       {"--radius", "M|RANGE", "How far from the start to search", store(rules.radius, read_range)},
       {"--min-radius", "M|RANGE", "With `ring` and `near`, the least distance from the start",
        store(rules.min_radius, read_range)},
       flag("--safe", "With `near`, pick one random spot and run the `safe` search from there",
            rules.then_safe),
       {"--tries", "N", "The most spots to try",
        store(rules.tries, read_integer, 1, 1'000'000)
            .by_default(fmt::format("{}, or {} for `empty` and {} for `safe`", tries(ring), tries(empty),
                                    tries(safe)))},
       flag("--fallback",
            "If no spot is free, print the spot that the game would use anyway, and exit with code 0",
            rules.fall_back),
       seed_option(rules.seed)});
}

Options method_options(PlacementRules& rules) {
  return group("Details of the methods",
               {{"--probe-turn", "DEG", "With `safe`, the angle between one try and the next",
                 store(rules.probe_turn, read_angle, 0, 360)},
                {"--probe-close", "N", "With `safe`, the number of the last try at `--radius`",
                 store(rules.last_close_probe, read_integer, 0, 1'000'000)},
                {"--probe-widening", "M", "With `safe`, how much further out each later try is",
                 store(rules.probe_widening, read_distance)},
                {"--safe-radius", "M",
                 "With `near` and `--safe`, the least radius of the `safe` search, which is otherwise half "
                 "the ring's width",
                 store(rules.least_safe_radius, read_distance)},
                {"--lift", "M", "With `near`, how far above the ground to put the result",
                 store(rules.lift, read_signed_length)},
                {"--fallback-shift", "M", "With `empty`, how far east and north of the start the fallback is",
                 store(rules.fallback_shift, read_signed_length)}});
}

Options ground_options(PlaceArguments& arguments) {
  GroundRules& rules = arguments.ground;
  const GroundRules for_ring = ground_rules_for(PlacementMethod::ring, {});
  const GroundRules for_empty = ground_rules_for(PlacementMethod::empty, {});
  return group(
      "What to avoid",
      {{"--obstacles", "FILE", "A file of points to keep clear of", inputs(arguments.obstacles)},
       {"--building-clearance", "M", "The least distance from an obstacle that is not a vehicle",
        store(rules.building_clearance, read_distance)},
       {"--vehicle-clearance", "M",
        "The least distance from an obstacle of the kind `vehicle`, `car`, `motorcycle`, `tank`, `air`, "
        "`aircraft`, `man` or `infantry`",
        store(rules.vehicle_clearance, read_distance)
            .by_default(shown(for_ring.vehicle_clearance.value()) +
                        ", or `--building-clearance` for `empty`")},
       {"--edge-clearance", "M", "The least distance from the map's edge",
        store(rules.edge_clearance, read_distance)},
       {"--water-level", "M", "Ground at or below this height counts as water",
        store(rules.water_level, read_signed_length)},
       {"--max-slope", "DEG", "The steepest ground that is allowed",
        store(rules.steepest_slope, read_angle, 0, 90)
            .by_default(fmt::format("{}, or {:.1f} for `empty`", for_ring.steepest_slope.value().value,
                                    for_empty.steepest_slope.value().value))},
       {"--slope-reach", "M", "The distance over which a slope is measured, in eight directions",
        store(rules.slope_reach, read_length)}});
}

}  // namespace

Command query_place_command() {
  const auto arguments = std::make_shared<PlaceArguments>();
  return {
      .name = "query place",
      .summary = "Find a free spot near a place",
      .description = R"(
Finds a free spot near the place `--from`, as a game does when it places a unit. It avoids the map's edge if
you give `--map`, water and steep slopes if you give `--heights`, and the points of `--obstacles`.

There are four methods, each with its own answer for `--fallback`:

- `ring` tries random spots between `--min-radius` and `--radius`. Its fallback is the last try, moved onto
  the map.
- `near` does the same, and adds a `heading` away from the start. Its fallback is the spot that it picked.
- `empty` tries random spots in a square that reaches `--radius` each way. Its fallback is a little
  north-east of the start.
- `safe` tries the start, then spots around it at `--radius`, then spots ever further out. Its fallback is
  the start.
)" + describe_ranges(),
      .example = "tilewright query place --from 4500,10800 --method safe --map everon --heights everon.asc",
      .options = joined(
          {group("Options",
                 {from_option(store(arguments->from, read_text).required()), arguments->names_option()}),
           search_options(arguments->rules), ground_options(*arguments), height_options(arguments->heights),
           arguments->options(), method_options(arguments->rules)}),
      .json = {point_members("`fallback`, which is true if no spot was free")},
      .exit_codes =
          {{exit_faults_found,
            "No spot is free, and `--fallback` was not given. The message says what was in the way"}},
      .run = run_with(arguments, query_place)};
}

}  // namespace tilewright
