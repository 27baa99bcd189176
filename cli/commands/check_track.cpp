#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/options/world_options.hpp"
#include "cli/output.hpp"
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
  return fmt::format("{{\"enforced\": {}, \"points\": {}, \"events\": {}, \"tracks\": {}}}\n", is_enforced,
                     points, events.text(), tracks.text());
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

  const bool may_print =
      !arguments.output || deliver(make_track_overlay(tracks, check.events).text(), arguments.output);
  if (may_print)
    Console::answer(console.wants_json() ? as_json(check, area.is_enforced) : as_text(check, !zones.empty()));
  return check.has_faults() ? exit_faults_found : exit_done;
}

std::vector<Option> countdown_options(CountdownRules& rules) {
  return {
      {"--poll", "S", "Seconds between looks at the position (5)",
       store(rules.poll, read_seconds, 0.1, 3600)},
      {"--countdown", "N", "Where the count starts (50)", store(rules.first_count, read_integer, 0, 3600)},
      {"--tick", "S", "Seconds for each step of the count (1)", store(rules.tick, read_seconds, 0.1, 60)}};
}

std::vector<Option> penalty_options(PenaltyRules& rules) {
  constexpr int most = 1'000'000;
  return {
      {"--vehicle-length", "M", "Between front and rear corners (4)",
       store(rules.vehicle_length, read_distance)},
      {"--vehicle-width", "M", "Between left and right corners (2)",
       store(rules.vehicle_width, read_distance)},
      {"--penalty", "POINTS", "For a corner outside (10)",
       store(rules.penalty_points, read_integer, 0, most)},
      {"--cooldown", "S", "Seconds until the next penalty (3)",
       store(rules.cooldown, read_seconds, 0.01, most)},
      {"--dnf-distance", "M", "From where the last corner left (10)", store(rules.dnf_distance, read_length)},
      {"--dnf-penalty", "POINTS", "For going that far, once (50)",
       store(rules.dnf_points, read_integer, 0, most)},
      {"--point-limit", "POINTS", "A total that disqualifies (50)",
       store(rules.point_limit, read_integer, 1, most)}};
}

}  // namespace

Command check_track_command() {
  const auto arguments = std::make_shared<CheckTrackArguments>();
  Command command{"check track",
                  "Replay recorded positions against a map's countdown or a zone's penalties",
                  "tilewright check track drive.csv --map chernarus -o drive.geojson",
                  {argument("FILE", "A table with t, x, z, and optionally id, heading, alive, respawning",
                            store(arguments->file, read_path)),
                   {"-o,--output", "FILE", "Write the tracks and events as GeoJSON, for --overlay",
                    store(arguments->output, read_text_output)}},
                  [arguments](Console& console) { return check_track(*arguments, console); }};
  command.add("Map", play_area_options(arguments->area));
  command.add("Map", countdown_options(arguments->countdown));
  command.add("Zones", zone_options(arguments->zones));
  command.add("Zones", penalty_options(arguments->penalties));
  command.add("Reading", coordinate_options(arguments->reading));
  return command;
}

}  // namespace tilewright
