#include "world/rules/countdown.hpp"

namespace tilewright {
namespace {

class Replay {
 public:
  Replay(const Track& track, const WorldRect& map, const CountdownRules& rules)
      : track_(track), map_(map), rules_(rules) {}

  /// Replays from row to row and not from poll to poll, so that a long gap costs nothing.
  std::vector<TrackEvent> run() && {
    Seconds idle_from = track_.samples.front().t;
    for (std::size_t index = 0; index < track_.samples.size(); ++index) {
      const TrackSample& sample = track_.samples[index];
      const Seconds poll = first_poll_from(std::max(idle_from, sample.t));
      if (!is_exposed(sample) || !track_.still_holds(index, poll)) continue;
      add(poll, "warning", {Field::number("seconds", rules_.first_count)});
      const std::optional<Seconds> end = count_down_from(poll);
      if (!end) break;
      idle_from = *end + time_tolerance * 2;
      index = track_.index_at(*end);
      // A recording may go on outside after the kill. The player cannot die twice without coming back.
      while (events_.back().event == "killed" && index < track_.samples.size() &&
             is_exposed(track_.samples[index]))
        ++index;
      --index;
    }
    return std::move(events_);
  }

 private:
  [[nodiscard]] bool is_on_map(const TrackSample& sample) const {
    return is_inside(sample.place.position, map_);
  }
  [[nodiscard]] bool is_exposed(const TrackSample& sample) const {
    return !is_on_map(sample) && sample.alive && !sample.respawning;
  }
  [[nodiscard]] const TrackSample& at(Seconds t) const { return track_.samples[track_.index_at(t)]; }

  [[nodiscard]] Seconds first_poll_from(Seconds t) const {
    const Seconds start = track_.samples.front().t;
    return start + rules_.poll * std::ceil((t - start - time_tolerance) / rules_.poll);
  }

  void add(Seconds t, const char* event, std::vector<Field> details = {}) {
    events_.push_back({t, event, track_.id, at(t).place.position, std::move(details)});
  }

  /// Runs one countdown, and returns when it ended, or nullopt if the track ended first. A tick comes before
  /// a poll at the same instant.
  std::optional<Seconds> count_down_from(Seconds start) {
    int ticks = 0;
    for (int polls = 0; true;) {
      const Seconds tick = start + rules_.tick * (ticks + 1);
      const Seconds poll = start + rules_.poll * (polls + 1);
      const bool is_tick = tick <= poll + time_tolerance;
      const Seconds now = is_tick ? tick : poll;
      ++(is_tick ? ticks : polls);
      if (now > track_.samples.back().t + time_tolerance) return std::nullopt;
      if (ends_at(now, is_tick, ticks > rules_.first_count)) return now;
    }
  }

  bool ends_at(Seconds now, bool is_tick, bool time_is_up) {
    const TrackSample& sample = at(now);
    if (is_on_map(sample) && sample.alive) {
      add(now, "returned");
      return true;
    }
    if (!is_tick) return !is_exposed(sample);  // The watcher stops the count of a dead or respawning player.
    if (sample.alive && !time_is_up) return false;
    add(now, "killed", {Field::text("cause", sample.alive ? "countdown" : "died during the countdown")});
    return true;
  }

  const Track& track_;
  const WorldRect& map_;
  const CountdownRules& rules_;
  std::vector<TrackEvent> events_;
};

}  // namespace

std::vector<TrackEvent> replay_countdown(const Track& track, const WorldRect& map,
                                         const CountdownRules& rules) {
  return Replay(track, map, rules).run();
}

}  // namespace tilewright
