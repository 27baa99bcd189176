#include "export/overlays/track_overlay.hpp"

#include <array>

namespace tilewright {

std::vector<Field> fields_of(const TrackEvent& event) {
  std::vector<Field> fields{Field::number("t", event.t), Field::text("event", event.event),
                            Field::text("id", event.id), Field::number("x", event.position.x),
                            Field::number("z", event.position.z)};
  fields.insert(fields.end(), event.details.begin(), event.details.end());
  return fields;
}

GeoJson make_track_overlay(std::span<const Track> tracks, std::span<const TrackEvent> events) {
  GeoJson overlay;
  for (const Track& track : tracks) {
    std::vector<WorldPoint> positions;
    for (const TrackSample& sample : track.samples) positions.push_back(sample.place.position);
    if (positions.size() == 1) positions.push_back(positions.front());  // A line needs two.
    overlay.add_line(positions, std::array{Field::text("kind", "track"), Field::text("name", track.id),
                                           Field::number("start", track.samples.front().t),
                                           Field::number("end", track.samples.back().t)});
  }
  for (const TrackEvent& event : events) {
    std::vector<Field> fields = fields_of(event);
    fields.insert(fields.begin(), {Field::text("kind", "event"), Field::text("name", event.event)});
    overlay.add_point(event.position, fields);
  }
  return overlay;
}

}  // namespace tilewright
