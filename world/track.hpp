#pragma once

#include "world/read/read_points.hpp"
#include "world/zone.hpp"

namespace tilewright {

/// Two times this close count as equal, because sums of decimal times are not exact.
constexpr Seconds time_tolerance{1e-6};

/// One row of a track. It holds until the next sample.
struct TrackSample {
  Seconds t;
  Vertex place;
  std::optional<Bearing> heading;
  bool alive = true;
  bool respawning = false;
};

struct Track {
  std::string id;
  std::vector<TrackSample> samples;  ///< At least one sample, in order of time.

  /// The index of the sample that holds at `t`, which is not before the first.
  [[nodiscard]] std::size_t index_at(Seconds t) const;
  /// Whether sample `index` has not yet given way at `t`. The last holds for its own instant only.
  [[nodiscard]] bool still_holds(std::size_t index, Seconds t) const;
};

struct TrackEvent {
  Seconds t;
  std::string event;
  std::string id;
  WorldPoint position;
  std::vector<Field> details;
};

/// One track for each id, in order of first appearance. Throws InputError, with the line.
std::vector<Track> read_tracks(const std::filesystem::path& file, const PointReading& options,
                               const std::optional<WorldMap>& map, Reporter& reporter);

}  // namespace tilewright
