#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/reports/point_report.hpp"
#include "world/rules/placement.hpp"

namespace tilewright {
namespace {

struct PlaceArguments : PointArguments {
  std::optional<std::string> from;
  PlacementRules rules;
  GroundRules ground;
  HeightReading heights;
  std::vector<std::filesystem::path> obstacles;
};

ExitCode query_place(PlaceArguments& arguments, Console& console) {
  const std::string& start = required(arguments.from, "--from");
  if (arguments.rules.min_radius > arguments.rules.radius)
    throw UsageError("--min-radius must not be more than --radius");
  if (arguments.rules.then_safe && arguments.rules.method != PlacementMethod::near)
    throw UsageError("--safe goes with --method near; the safe search alone is --method safe");
  std::vector<Point> names = arguments.read(console);
  const std::vector<Point> obstacles =
      read_points(arguments.obstacles, arguments.reading, arguments.map, console);
  if (names.empty()) names = obstacles;

  const Ground ground(ground_rules_for(arguments.rules.method, arguments.ground), rect_of(arguments.map),
                      read_heights(arguments.heights, extent_of(arguments.map), console), obstacles);
  const Point result =
      place(locate(start, names, frame_of(arguments.map).grid).place, arguments.rules, ground);
  if (result.property("fallback") == "true") console.warn("nothing fits, so this is the fallback");
  return present_points({&result, 1}, frame_of(arguments.map), console);
}

std::vector<Option> search_options(PlacementRules& rules) {
  using enum PlacementMethod;
  return {
      {"--method", "METHOD", "ring, near, empty or safe (ring)",
       choose<PlacementMethod>(rules.method,
                               {{"ring", ring}, {"near", near}, {"empty", empty}, {"safe", safe}})},
      {"--radius", "M|RANGE", "How far to look (35)", store(rules.radius, read_range)},
      {"--min-radius", "M|RANGE", "The ring's inner radius (0)", store(rules.min_radius, read_range)},
      flag("--safe", "With near, run the safe search from the place drawn", rules.then_safe),
      {"--tries", "N", "At most (51; empty 1000; safe 30)", store(rules.tries, read_integer, 1, 1'000'000)},
      flag("--fallback", "If nothing fits, give the game's answer and exit 0", rules.fall_back),
      seed_option(rules.seed)};
}

std::vector<Option> constant_options(PlacementRules& rules) {
  return {
      {"--probe-turn", "DEG", "Between safe's probes (36)", store(rules.probe_turn, read_angle, 0, 360)},
      {"--probe-close", "N", "The last probe at --radius (17)",
       store(rules.last_close_probe, read_integer, 0, 1'000'000)},
      {"--probe-widening", "M", "How much further each later probe is (25)",
       store(rules.probe_widening, read_distance)},
      {"--safe-radius", "M", "The least radius of near's safe search (5)",
       store(rules.least_safe_radius, read_distance)},
      {"--lift", "M", "How far above the ground near places (0.5)", store(rules.lift, read_signed_length)},
      {"--fallback-shift", "M", "Empty's fallback, east and north of --from (5)",
       store(rules.fallback_shift, read_signed_length)}};
}

std::vector<Option> ground_options(PlaceArguments& arguments) {
  GroundRules& rules = arguments.ground;
  return {
      {"--obstacles", "FILE", "Points to keep clear of", collect(arguments.obstacles, read_path),
       Option::Kind::repeatable},
      {"--building-clearance", "M", "From an obstacle (15)", store(rules.building_clearance, read_distance)},
      {"--vehicle-clearance", "M", "From one whose kind is a vehicle (7; empty 15)",
       store(rules.vehicle_clearance, read_distance)},
      {"--edge-clearance", "M", "From the map's edge (0)", store(rules.edge_clearance, read_distance)},
      {"--water-level", "M", "Ground at or below it is water (0)",
       store(rules.water_level, read_signed_length)},
      {"--max-slope", "DEG", "The steepest ground (30; empty 11.3)",
       store(rules.steepest_slope, read_angle, 0, 90)},
      {"--slope-reach", "M", "The distance that a slope is taken over (10)",
       store(rules.slope_reach, read_length)}};
}

}  // namespace

Command query_place_command() {
  const auto arguments = std::make_shared<PlaceArguments>();
  Command command{"query place",
                  "Find a free spot near a position",
                  "tilewright query place --from 4500,10800 --method safe --map everon --heights everon.asc",
                  {from_option(arguments->from), arguments->names_option()},
                  [arguments](Console& console) { return query_place(*arguments, console); }};
  command.add("Search", search_options(arguments->rules));
  command.add("Ground", ground_options(*arguments));
  command.add("Heights", height_options(arguments->heights));
  command.add("Constants", constant_options(arguments->rules));
  arguments->add_options_to(command);
  return command;
}

}  // namespace tilewright
