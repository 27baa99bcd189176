#pragma once

#include "world/track.hpp"

// The rule that kills a player who stays off the map. The game looks at the position every few seconds, which
// is a poll. If the player is outside, it counts down in ticks, and each tick looks again.
namespace tilewright {

struct CountdownRules {
  Seconds poll{5};       ///< The time between two polls.
  int first_count = 50;  ///< The number shown at the first tick. The tick that shows 0 kills.
  Seconds tick{1};       ///< The time between two ticks.
};

/// Replays a track against a map's edge. The events are `warning` when a countdown starts, `returned` when
/// the player is back in time, and otherwise `killed`.
std::vector<TrackEvent> replay_countdown(const Track& track, const WorldRect& map,
                                         const CountdownRules& rules);

}  // namespace tilewright
