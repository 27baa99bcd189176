#pragma once

#include "world/rules/countdown.hpp"
#include "world/rules/penalties.hpp"
#include "world/rules/play_area.hpp"

namespace tilewright {

struct TrackOutcome {
  std::string id;
  std::int64_t points = 0;
  bool killed = false;
  bool dnf = false;
  bool disqualified = false;
  bool ends_off_map = false;
};

struct TrackCheck {
  std::vector<TrackEvent> events;  ///< Of all tracks, by time.
  std::vector<TrackOutcome> outcomes;

  [[nodiscard]] bool has_faults() const {
    return std::ranges::any_of(outcomes,
                               [](const TrackOutcome& outcome) { return outcome.killed || outcome.dnf; });
  }
};

/// Replays each track against the map, if that is enforced, and against the zones, if there are any.
TrackCheck check_tracks(std::span<const Track> tracks, const PlayArea& play_area, std::span<const Zone> zones,
                        const CountdownRules& countdown, const PenaltyRules& penalties);

}  // namespace tilewright
