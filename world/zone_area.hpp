#pragma once

#include <memory>
#include <span>

#include "world/zone.hpp"

// All use of GEOS.
namespace tilewright {

/// The ground of some zones together. For one thread at a time.
class ZoneArea {
 public:
  /// The zones must outlive it.
  explicit ZoneArea(std::span<const Zone> zones);
  ~ZoneArea();

  /// Strictly inside some zone, or on an edge that two zones share. Planes count only for a vertex with a
  /// height.
  [[nodiscard]] bool contains(const Vertex& vertex) const;
  /// On the map's plane, to the nearest zone.
  [[nodiscard]] Metres distance_to(WorldPoint point) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Such as "crosses itself at 50,50". Nothing for a sound polygon.
std::optional<std::string> fault_in_outline(const Zone& zone);

}  // namespace tilewright
