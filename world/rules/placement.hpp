#pragma once

#include "world/rules/ground.hpp"
#include "world/zone.hpp"

// Wasp Warfare's ways to find a spot, each with a bound on its tries.
namespace tilewright {

enum class PlacementMethod { ring, near, empty, safe };

struct PlacementRules {
  PlacementMethod method = PlacementMethod::ring;
  Metres min_radius{0};  ///< For ring and near.
  Metres radius{35};  ///< The ring's outer radius, half the side of empty's square, or safe's first circle.
  std::optional<int> tries;
  bool then_safe = false;  ///< For near: start the safe search from the place that was drawn.
  bool fall_back = false;
  int seed = 1;

  Degrees probe_turn{36};  ///< The turn from one of safe's probes to the next.
  int last_close_probe = 17;
  Metres probe_widening{25};
  Metres least_safe_radius{5};
  Metres lift{0.5};  ///< Near sets its object this far above the ground.
  Metres fallback_shift{5};

  [[nodiscard]] int most_tries() const;
};

/// Fills in a method's defaults. The method `empty` wants flatter and clearer ground than the others: a rise
/// of 2 m in 10, and a building's clearance from everything.
GroundRules ground_rules_for(PlacementMethod method, GroundRules given);

/// A point of the kind "placement", with `distance`, `bearing`, `tries` and `fallback`, and for near a
/// `heading` away from the centre. Throws CheckFailed if nothing fits and no fallback was asked for.
Point place(const Vertex& from, const PlacementRules& rules, const Ground& ground);

}  // namespace tilewright
