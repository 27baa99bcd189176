#pragma once

#include "world/track.hpp"

namespace tilewright {

struct CountdownRules {
  Seconds poll{5};  ///< The time between two looks at the player's position.
  int first_count = 50;
  Seconds tick{1};  ///< The count shows `first_count` down to 0, one a tick, and kills on 0.
};

/// Replays a track against a map's edge: `warning`, `returned` and `killed`.
std::vector<TrackEvent> replay_countdown(const Track& track, const WorldRect& map,
                                         const CountdownRules& rules);

}  // namespace tilewright
