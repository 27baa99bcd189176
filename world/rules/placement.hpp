#pragma once

#include "world/rules/ground.hpp"
#include "world/zone.hpp"

// Finds a free spot near a start, in the four ways of the mission Wasp Warfare. Each has a bound on its
// tries.
namespace tilewright {

/// The names are those of --method.
enum class PlacementMethod {
  ring,   ///< Tries random spots between two distances from the start.
  near,   ///< Searches like `ring`, and then lifts the result and turns it away from the start.
  empty,  ///< Tries random spots in a square around the start, and wants flatter and clearer ground.
  safe,   ///< Probes the start, then a circle around it, then a widening spiral. Nothing is random.
};

struct PlacementRules {
  PlacementMethod method = PlacementMethod::ring;
  Metres min_radius{0};  ///< The inner radius of the methods `ring` and `near`.
  /// The ring's outer radius. For `empty` it is half the square's side, and for `safe` the circle's radius.
  Metres radius{35};
  std::optional<int> tries;
  bool then_safe = false;  ///< With `near`: draw one spot, and run the method `safe` from there.
  bool fall_back = false;
  int seed = 1;

  Degrees probe_turn{36};       ///< With `safe`: the turn from one probe to the next.
  int last_close_probe = 17;    ///< With `safe`: the last probe on the circle, before the spiral.
  Metres probe_widening{25};    ///< With `safe`: how much farther out each probe of the spiral lies.
  Metres least_safe_radius{5};  ///< With `then_safe`: the least radius of the circle.
  Metres lift{0.5};             ///< With `near`: how far above the ground the result is set.
  Metres fallback_shift{5};     ///< With `empty`: how far east and north of the start the fallback lies.

  [[nodiscard]] int most_tries() const;
};

/// Fills in a method's defaults. The method `empty` wants flatter and clearer ground than the others: a rise
/// of 2 m in 10, and a building's clearance from everything.
GroundRules ground_rules_for(PlacementMethod method, GroundRules given);

/// A point of the kind "placement", with `distance`, `bearing`, `tries` and `fallback`, and with `near` a
/// `heading` away from the centre. Throws CheckFailed if nothing fits and no fallback was asked for.
Point place(const Vertex& from, const PlacementRules& rules, const Ground& ground);

}  // namespace tilewright
