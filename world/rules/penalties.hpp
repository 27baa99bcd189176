#pragma once

#include "world/track.hpp"
#include "world/zone_area.hpp"

// The rules of BeamNG's crawl boundaries.
namespace tilewright {

struct PenaltyRules {
  Metres vehicle_length{4};
  Metres vehicle_width{2};
  int penalty_points = 10;
  Seconds cooldown{3};  ///< The least time between two penalties.
  Metres dnf_distance{10};
  int dnf_points = 50;
  int point_limit = 50;  ///< A total of this or more disqualifies.
};

struct Penalties {
  std::vector<TrackEvent> events;  ///< `penalty` and `dnf`.
  std::int64_t points = 0;
};

/// Tests the vehicle's four corners, or its centre where a row has no heading.
Penalties replay_penalties(const Track& track, const ZoneArea& area, const PenaltyRules& rules);

}  // namespace tilewright
