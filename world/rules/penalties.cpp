#include "world/rules/penalties.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

/// The vehicle's corners: front left, front right, rear left, rear right.
std::vector<Vertex> corners_of(const TrackSample& sample, const PenaltyRules& rules) {
  if (!sample.heading) return {sample.place};
  std::vector<Vertex> corners;
  for (const double forward : {0.5, -0.5}) {
    const WorldPoint axle =
        offset_from(sample.place.position, rules.vehicle_length * forward, *sample.heading);
    for (const double right : {-0.5, 0.5}) {
      // Rounded, so that the last digits of a sine do not decide about a corner on the edge.
      corners.push_back(
          {rounded(offset_from(axle, rules.vehicle_width * right, {sample.heading->degrees + 90})),
           sample.place.height});
    }
  }
  return corners;
}

}  // namespace

Penalties replay_penalties(const Track& track, const ZoneArea& area, const PenaltyRules& rules) {
  Penalties result;
  std::optional<Vertex> exit_point;
  bool has_dnf = false;
  Seconds cooled_at = track.samples.front().t;

  for (std::size_t index = 0; index < track.samples.size(); ++index) {
    const TrackSample& sample = track.samples[index];
    const auto charge = [&](Seconds t, const char* event, int points) {
      if (result.events.size() >= limits::track_events) {
        throw Error(fmt::format("a track has more than the limit of {} penalties", limits::track_events),
                    "Check that t is in seconds");
      }
      result.points += points;
      result.events.push_back(
          {t,
           event,
           track.id,
           sample.place.position,
           {Field::number("points", points), Field::number("total", static_cast<double>(result.points))}});
    };
    const std::vector<Vertex> corners = corners_of(sample, rules);
    const bool driving = sample.alive && !sample.respawning;
    const auto outside =
        driving ? std::ranges::count_if(corners, [&](const Vertex& corner) { return !area.contains(corner); })
                : 0;
    exit_point =
        outside == std::ssize(corners) ? std::optional(exit_point.value_or(corners.front())) : std::nullopt;

    const bool went_too_far =
        exit_point && std::ranges::any_of(corners, [&](const Vertex& corner) {
          return corner.distance_to(*exit_point).value >= rules.dnf_distance.value - 1e-9;
        });
    if (went_too_far && !std::exchange(has_dnf, true)) charge(sample.t, "dnf", rules.dnf_points);
    while (!went_too_far && outside > 0 && track.still_holds(index, std::max(cooled_at, sample.t))) {
      const Seconds t = std::max(cooled_at, sample.t);
      charge(t, "penalty", rules.penalty_points);
      cooled_at = t + rules.cooldown;
    }
  }
  return result;
}

}  // namespace tilewright
