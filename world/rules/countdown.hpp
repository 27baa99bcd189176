#pragma once

#include "world/track.hpp"

namespace tilewright {

struct CountdownRules {
  double poll = 5;  ///< Seconds between the watcher's looks.
  int seconds = 50;
  double tick = 1;  ///< The count shows `seconds` down to 0, one a tick, and kills on 0.
};

/// Replays a track against a map's edge: `warning`, `returned` and `killed`.
std::vector<TrackEvent> replay_countdown(const Track& track, const WorldRect& map,
                                         const CountdownRules& rules);

}  // namespace tilewright
