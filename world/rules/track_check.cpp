#include "world/rules/track_check.hpp"

namespace tilewright {

TrackCheck check_tracks(std::span<const Track> tracks, const PlayArea& play_area, std::span<const Zone> zones,
                        const CountdownRules& countdown, const PenaltyRules& penalties) {
  const ZoneArea area(zones);
  TrackCheck check;
  for (const Track& track : tracks) {
    Penalties charged = zones.empty() ? Penalties{} : replay_penalties(track, area, penalties);
    std::vector<TrackEvent> events = std::move(charged.events);
    if (play_area.is_enforced)
      std::ranges::move(replay_countdown(track, play_area.map.value().extent.rect(), countdown),
                        std::back_inserter(events));
    const auto has = [&](std::string_view event) {
      return std::ranges::find(events, event, &TrackEvent::event) != events.end();
    };
    check.outcomes.push_back(
        {track.id, charged.points, has("killed"), has("dnf"), charged.points >= penalties.point_limit,
         play_area.map && !is_inside(track.samples.back().place.position, play_area.map->extent.rect())});
    std::ranges::move(events, std::back_inserter(check.events));
  }
  std::ranges::stable_sort(check.events, {}, &TrackEvent::t);
  return check;
}

}  // namespace tilewright
