#include "world/rules/placement.hpp"

#include <fmt/core.h>

#include <map>

#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// The spot that the method `safe` tries as its `probe`th. Probe 0 is the start itself.
WorldPoint safe_probe(WorldPoint from, Metres radius, int probe, const PlacementRules& rules) {
  if (probe == 0) return from;
  return offset_from(from, radius + rules.probe_widening * std::max(0, probe - rules.last_close_probe),
                     {rules.probe_turn.value * (probe - 1)});
}

using Method = PlacementMethod;

class Search {
 public:
  Search(WorldPoint from, const PlacementRules& rules, const Ground& ground)
      : from_(from), rules_(rules), ground_(ground), random_(static_cast<std::uint64_t>(rules.seed)) {
    if (rules.method == Method::near && rules.then_safe) drawn_ = in_ring();
  }

  std::optional<WorldPoint> run() {
    while (tries_ < rules_.most_tries()) {
      last_ = rounded(candidate(tries_++));
      const std::string_view objection = ground_.objection_to(last_);
      if (objection.empty()) return last_;
      ++objections_[objection];
    }
    return std::nullopt;
  }

  [[nodiscard]] WorldPoint fallback() const {
    if (rules_.method == Method::safe) return from_;
    if (rules_.method == Method::empty)
      return {from_.x + rules_.fallback_shift, from_.z + rules_.fallback_shift};
    return drawn_.value_or(ground_.map() ? nearest_in(*ground_.map(), last_) : last_);
  }

  [[nodiscard]] int tries() const { return tries_; }
  [[nodiscard]] std::string objections() const {
    std::string text;
    for (const auto& [objection, count] : objections_)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, objection);
    return text;
  }

 private:
  /// A random place in a ring. Its radius is uniform, as in the mission, so places are denser near the
  /// middle.
  WorldPoint in_ring() {
    const Bearing bearing{random_.between(0, 360)};
    return offset_from(from_, {random_.between(rules_.min_radius.value, rules_.radius.value)}, bearing);
  }

  WorldPoint candidate(int number) {
    if (rules_.method == Method::safe) return safe_probe(from_, rules_.radius, number, rules_);
    if (drawn_)
      return safe_probe(*drawn_,
                        std::max(rules_.least_safe_radius, (rules_.radius - rules_.min_radius) / 2.0), number,
                        rules_);
    if (rules_.method != Method::empty) return in_ring();
    const Metres east = rules_.radius * random_.between(-1, 1);
    return {from_.x + east, from_.z + rules_.radius * random_.between(-1, 1)};
  }

  WorldPoint from_;
  const PlacementRules& rules_;
  const Ground& ground_;
  Random random_;
  std::optional<WorldPoint> drawn_;
  WorldPoint last_;
  int tries_ = 0;
  std::map<std::string_view, int> objections_;
};

}  // namespace

int PlacementRules::most_tries() const {
  if (tries) return *tries;
  if (method == Method::safe || (method == Method::near && then_safe)) return 30;
  return method == Method::empty ? 1000 : 51;
}

GroundRules ground_rules_for(PlacementMethod method, GroundRules given) {
  if (!given.steepest_slope)
    given.steepest_slope = method == Method::empty ? to_degrees(std::atan2(2, 10)) : Degrees{30};
  if (!given.vehicle_clearance)
    given.vehicle_clearance = method == Method::empty ? given.building_clearance : Metres{7};
  return given;
}

Point place(const Vertex& from, const PlacementRules& rules, const Ground& ground) {
  Search search(from.position, rules, ground);
  const std::optional<WorldPoint> found = search.run();
  if (!found && !rules.fall_back) {
    throw CheckFailed(
        fmt::format("nothing fits among {}: {}", counted(static_cast<std::size_t>(search.tries()), "place"),
                    search.objections()),
        "Try a larger --radius or more --tries, or take the game's answer with --fallback");
  }
  Point point{rounded(found.value_or(search.fallback())), from.height, "placement"};
  if (const std::optional<Metres> height = ground.height_at(point.position)) point.height = height;
  if (point.height)
    point.height =
        Metres{rounded(point.height->value + (rules.method == Method::near ? rules.lift.value : 0))};
  const Bearing bearing = bearing_between(from.position, point.position);
  point.fields = {Field::number("distance", distance_between(from.position, point.position)),
                  Field::number("bearing", bearing), Field::number("tries", search.tries()),
                  Field::flag("fallback", !found)};
  if (rules.method == Method::near) point.fields.push_back(Field::number("heading", bearing));
  return point;
}

}  // namespace tilewright
