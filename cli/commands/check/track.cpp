#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
#include "cli/reports/point_report.hpp"
#include "export/overlays/geojson.hpp"
#include "export/overlays/track_overlay.hpp"
#include "world/rules/track_check.hpp"

namespace tilewright {
namespace {

struct CheckTrackArguments {
  std::filesystem::path file;
  std::optional<std::filesystem::path> output;
  PointReading reading;
  PlayAreaChoice area;
  ZoneChoice zones;
  CountdownRules countdown;
  PenaltyRules penalties;
};

std::string as_json(const TrackCheck& check, bool is_enforced) {
  JsonList events;
  JsonList tracks;
  std::int64_t points = 0;
  for (const TrackEvent& event : check.events) events.add(fields_of(event));
  for (const TrackOutcome& outcome : check.outcomes) {
    points += outcome.points;
    tracks.add({Field::text("id", outcome.id),
                {"points", std::to_string(outcome.points)},
                Field::flag("killed", outcome.killed),
                Field::flag("dnf", outcome.dnf),
                Field::flag("disqualified", outcome.disqualified),
                Field::flag("ends_off_map", outcome.ends_off_map)});
  }
  return compact_json({Field::flag("enforced", is_enforced),
                       {"points", std::to_string(points)},
                       {"events", events.text()},
                       {"tracks", tracks.text()}});
}

std::string as_text(const TrackCheck& check, bool has_zones) {
  const auto label = [](const std::string& id) { return id.empty() ? "track" : excerpt(id); };
  std::string text;
  for (const TrackEvent& event : check.events) {
    text += fmt::format("{:>9.2f} s  {:<8}  {} at {:.2f},{:.2f}", event.t.value, event.event, label(event.id),
                        event.position.x.value, event.position.z.value);
    for (const Field& detail : event.details) text += fmt::format(", {}: {}", detail.name, detail.value);
    text += '\n';
  }
  for (const TrackOutcome& outcome : check.outcomes) {
    text += fmt::format("{}: {}{}{}\n", label(outcome.id),
                        outcome.killed         ? "killed"
                        : outcome.dnf          ? "did not finish"
                        : outcome.ends_off_map ? "ends off the map"
                                               : "finished",
                        has_zones ? fmt::format(", {} points", outcome.points) : "",
                        outcome.disqualified ? ", disqualified" : "");
  }
  return text;
}

ExitCode check_track(const CheckTrackArguments& arguments, Console& console) {
  const PlayArea area = choose_play_area(arguments.area, console);
  if (!area.map && !area.is_unknown && arguments.zones.files.empty())
    throw UsageError("--map, --extent or --zones is needed");
  const std::vector<Track> tracks = read_tracks(arguments.file, arguments.reading, area.map, console);
  const std::vector<Zone> zones = read_zones(arguments.zones, console);
  const TrackCheck check = check_tracks(tracks, area, zones, arguments.countdown, arguments.penalties);

  // With `-o -`, the GeoJSON takes standard output, so the report is not printed.
  const bool is_output_free =
      !arguments.output || write_or_print(make_track_overlay(tracks, check.events).text(), arguments.output);
  if (is_output_free)
    Console::answer(console.wants_json() ? as_json(check, area.is_enforced) : as_text(check, !zones.empty()));
  return check.has_faults() ? exit_faults_found : exit_done;
}

Options countdown_options(CountdownRules& rules) {
  return group("Countdown outside the map",
               {{"--poll", "S", "Seconds between checks of whether the player is on the map",
                 store(rules.poll, read_seconds, 0.1, 3600)},
                {"--countdown", "N", "The number at which the countdown starts",
                 store(rules.first_count, read_integer, 0, 3600)},
                {"--tick", "S", "Seconds between two numbers of the countdown",
                 store(rules.tick, read_seconds, 0.1, 60)}});
}

Options penalty_options(PenaltyRules& rules) {
  constexpr int most = 1'000'000;
  return group("Penalties outside the zones",
               {{"--vehicle-length", "M", "The distance between the vehicle's front and rear corners",
                 store(rules.vehicle_length, read_distance)},
                {"--vehicle-width", "M", "The distance between the vehicle's left and right corners",
                 store(rules.vehicle_width, read_distance)},
                {"--penalty", "POINTS", "The penalty for a corner outside the zones",
                 store(rules.penalty_points, read_integer, 0, most)},
                {"--cooldown", "S", "The least number of seconds between two penalties",
                 store(rules.cooldown, read_seconds, 0.01, most)},
                {"--dnf-distance", "M",
                 "How far the vehicle may go from where it left the zones before it counts as not finishing",
                 store(rules.dnf_distance, read_length)},
                {"--dnf-penalty", "POINTS", "The penalty for not finishing, which is given once",
                 store(rules.dnf_points, read_integer, 0, most)},
                {"--point-limit", "POINTS",
                 "The total of penalties that disqualifies. Disqualification does not change the exit code",
                 store(rules.point_limit, read_integer, 1, most)}});
}

}  // namespace

Command check_track_command() {
  const auto arguments = std::make_shared<CheckTrackArguments>();
  return {.name = "check track",
          .summary = "Replay recorded positions against a game's boundary rules",
          .description = R"(
Replays recorded positions, and reports what a game would have done: a countdown for a player who leaves the
map, and penalties for a vehicle that leaves the zones. It needs `--map`, `--extent` or `--zones`.

Each `id` is a separate track, and a position holds until the track's next row. A row without a heading is
tested at the vehicle's centre. These events are reported:

- `warning`: the player is off the map, alive and not respawning, so a countdown starts.
- `returned`: the player is back on the map before the countdown ends.
- `killed`: the countdown runs out, or the player dies during it.
- `penalty`: a corner of the vehicle is outside the zones.
- `dnf` (did not finish): the whole vehicle is outside the zones, and too far from where it left them.
)",
          .example = "tilewright check track drive.csv --map chernarus -o drive.geojson",
          .options = joined(
              {group("Options", {argument("FILE",
                                          "A table with the columns `t` (seconds), `x` and `z`, and "
                                          "optionally `id`, `heading`, `height`, `alive` and `respawning`",
                                          input(arguments->file)),
                                 {"-o,--output", "FILE",
                                  "Write the tracks and events to this file as GeoJSON, for `--overlay`",
                                  text_output(arguments->output)}}),
               play_area_options(arguments->area), countdown_options(arguments->countdown),
               zone_options(arguments->zones), penalty_options(arguments->penalties),
               coordinate_options(arguments->reading)}),
          .json = {{"`enforced`", "Whether the map's boundary is enforced"},
                   {"`points`", "The total of all penalties"},
                   {"`events`", "Each event, with its time, track and position"},
                   {"`tracks`",
                    "Each track's `id`, `points`, `killed`, `dnf`, `disqualified` and `ends_off_map`"}},
          .exit_codes = {{exit_faults_found, "A track has the event `killed` or `dnf`"}},
          .run = run_with(arguments, check_track)};
}

}  // namespace tilewright
