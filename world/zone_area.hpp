#pragma once

#include <memory>
#include <span>

#include "world/zone.hpp"

// Questions about zones. This is the only code that uses GEOS.
namespace tilewright {

/// The ground of some zones together. For one thread at a time.
class ZoneArea {
 public:
  /// Indexes the zones, which must outlive this object.
  explicit ZoneArea(std::span<const Zone> zones);
  ~ZoneArea();

  /// Whether a vertex is strictly inside some zone, or on an edge that two zones share. Planes count only for
  /// a vertex with a height.
  [[nodiscard]] bool contains(const Vertex& vertex) const;
  /// The distance to the nearest zone, on the map's plane.
  [[nodiscard]] Metres distance_to(WorldPoint point) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What is wrong with a zone's outline, such as "crosses itself at 50,50", or nullopt for a valid polygon.
std::optional<std::string> fault_in_outline(const Zone& zone);

}  // namespace tilewright
