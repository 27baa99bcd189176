#include "capture/simulator/landform.hpp"

namespace tilewright {

Landform::Landform(const WorldRect& area, std::uint64_t seed)
    : centre_((area.west + area.east).value / 2, (area.south + area.north).value / 2),
      reach_((area.east - area.west).value / 2, (area.north - area.south).value / 2),
      coast_(seed * 3),
      hills_(seed * 3 + 1),
      woods_(seed * 3 + 2) {}

double Landform::elevation(Spot spot) const {
  const Spot from_centre = spot - centre_;
  const Spot p = from_centre / radius();
  const double out = std::hypot(from_centre.x / reach_.x, from_centre.y / reach_.y);
  const double inland = 0.8 - out + 0.3 * coast_.layered(2.1 * p.x, 2.1 * p.y, 6) - smoothstep(0.8, 1.4, out);
  if (inland <= 0) return inland / 2;
  const double ridges = 1 - 1.6 * std::abs(hills_.layered(1.7 * p.x, 1.7 * p.y, 4));
  return 0.5 * inland + 0.65 * smoothstep(0.15, 0.75, inland) * ridges * ridges;
}

double Landform::woodedness(Spot spot) const {
  const Spot p = (spot - centre_) / std::min(radius() / 3, 400.0);
  return woods_.layered(p.x, p.y, 3) - 0.08;
}

}  // namespace tilewright
