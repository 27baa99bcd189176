#pragma once

#include "export/overlays/geojson.hpp"
#include "world/track.hpp"

namespace tilewright {

/// An event's fields: `t`, `event`, `id`, `x`, `z` and its details.
std::vector<Field> fields_of(const TrackEvent& event);

/// A line of the kind `track` for each id, and a point of the kind `event` for each event.
GeoJson make_track_overlay(std::span<const Track> tracks, std::span<const TrackEvent> events);

}  // namespace tilewright
