#pragma once

#include "capture/simulator/noise.hpp"
#include "capture/simulator/raster.hpp"

namespace tilewright {

/// The shape of a generated island, which fills most of `area`.
class Landform {
 public:
  Landform(const WorldRect& area, std::uint64_t seed);

  /// The ground's height without a unit: 0 on the shore, up to about 1 on the highest hill, and negative at
  /// sea.
  [[nodiscard]] double elevation(Spot spot) const;
  /// A measure of forest, which is positive in the woods.
  [[nodiscard]] double woodedness(Spot spot) const;

  [[nodiscard]] Spot centre() const { return centre_; }
  /// Half the area's width and height.
  [[nodiscard]] Spot reach() const { return reach_; }
  [[nodiscard]] double radius() const { return std::sqrt(reach_.x * reach_.y); }

 private:
  Spot centre_;
  Spot reach_;
  Noise coast_;
  Noise hills_;
  Noise woods_;
};

}  // namespace tilewright
