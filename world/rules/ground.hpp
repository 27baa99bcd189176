#pragma once

#include "world/point_index.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

struct GroundRules {
  Metres water_level{0};  ///< Ground at or below it is water.
  std::optional<Degrees>
      /// The steepest ground that is allowed. Its default and that of `vehicle_clearance` depend on the
      /// method.
      steepest_slope;
  Metres slope_reach{10};  ///< The slope is the steepest toward eight places this far away.
  Metres building_clearance{15};
  std::optional<Metres> vehicle_clearance;
  Metres edge_clearance{0};
};

/// Decides where something can stand. What is not given is not checked.
class Ground {
 public:
  /// An obstacle counts as a building unless its kind names a vehicle or infantry.
  Ground(const GroundRules& rules, std::optional<WorldRect> map, std::optional<Heights> heights,
         std::span<const Point> obstacles);

  /// Why nothing can stand at a place, such as "on water", or empty if the place is free.
  [[nodiscard]] std::string_view objection_to(WorldPoint place) const;

  [[nodiscard]] const std::optional<WorldRect>& map() const { return map_; }
  [[nodiscard]] std::optional<Metres> height_at(WorldPoint place) const {
    return heights_ ? heights_->at(place) : std::nullopt;
  }

 private:
  [[nodiscard]] std::string_view objection_of_terrain(WorldPoint place) const;

  GroundRules rules_;
  std::optional<WorldRect> map_;
  std::optional<Heights> heights_;
  PointIndex buildings_;
  PointIndex vehicles_;
};

}  // namespace tilewright
