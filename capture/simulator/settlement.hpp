#pragma once

#include <optional>
#include <vector>

#include "capture/simulator/landform.hpp"

namespace tilewright {

/// A rectangle on the ground.
struct Plot {
  Spot centre;
  Spot along;  ///< The unit vector along its length.
  double length = 0;
  double width = 0;

  /// A point of the plot. Both coordinates run from -1 to 1.
  [[nodiscard]] Spot at(double lengthwise, double crosswise) const {
    return centre + along * (lengthwise * length / 2) + Spot(-along.y, along.x) * (crosswise * width / 2);
  }
  [[nodiscard]] std::vector<Spot> corners() const { return {at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}; }
};

struct Road {
  std::vector<Spot> course;
  double width = 0;
  bool paved = false;
};

struct Tree {
  Spot spot;
  double radius = 0;
  double height = 0;
};

/// Where everything on the island stands. Nothing overlaps.
struct Settlement {
  Spot village;
  std::vector<Road> roads;
  std::vector<Plot> houses;
  std::vector<Plot> towers;
  std::vector<Plot> barns;
  std::vector<Plot> fields;
  std::vector<Plot> caches;
  std::vector<Tree> trees;
  std::vector<Tree> boulders;
};

/// Lays out roads, houses, fields and trees. `detail` is the smallest length that pictures show, so coarse
/// ones get fewer, larger trees. Given the `step` between cameras, it adds towers and barns, most of them on
/// seams.
Settlement settle(const Landform& land, const WorldRect& area, Metres detail, std::uint64_t seed,
                  std::optional<Metres> step);

}  // namespace tilewright
