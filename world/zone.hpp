#pragma once

#include <array>
#include <filesystem>

#include "core/loose_json.hpp"
#include "core/reporter.hpp"
#include "world/point.hpp"

namespace tilewright {

struct Vertex {
  WorldPoint position;
  std::optional<Metres> height;

  /// In three dimensions if both have a height.
  [[nodiscard]] Metres distance_to(const Vertex& other) const {
    const double rise = height && other.height ? (*other.height - *height).value : 0;
    return {std::hypot(distance_between(position, other.position).value, rise)};
  }
};

/// Closes by itself: the first vertex is not repeated. It has at least three.
using Ring = std::vector<Vertex>;

/// Cuts off all that lies on the side that its normal points to. Both are east, north, up.
struct Plane {
  std::string name;  ///< "top" or "bot".
  std::array<double, 3> position;
  std::array<double, 3> normal;
};

struct Zone {
  std::string name;
  std::vector<Ring> rings;  ///< The outline, then the holes.
  std::vector<Plane> planes;
  std::vector<Field> fields;
};

/// Throws FormatError.
std::vector<Zone> zones_in(const LooseDocument& document);

/// Reads BeamNG's *.sites.json and *.boundary.json, and GeoJSON. With `only`, keeps the zones of that name.
/// Warns of a zone that crosses itself. Throws InputError, with the line.
std::vector<Zone> read_zones(const std::vector<std::filesystem::path>& files,
                             const std::optional<std::string>& only, Reporter& reporter);

}  // namespace tilewright
