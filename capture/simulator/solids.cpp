#include "capture/simulator/solids.hpp"

#include <algorithm>
#include <numbers>

#include "capture/simulator/palette.hpp"

namespace tilewright {
namespace {

/// Lengths, in metres.
constexpr double lowest_tower = 18;
constexpr double highest_tower = 30;
constexpr double barn_eaves = 7;
constexpr double barn_roof_rise = 2.5;
constexpr double storey = 3;
constexpr double window_spacing = 2.6;
constexpr double parapet_width = 0.7;

/// Enough to cover a crown about four times, so that little ground shows through it.
constexpr int leaves_per_crown = 260;
/// How many times as tall a solid tree is as a painted one, which makes it 12 to 19 m.
constexpr double tree_growth = 1.4;

double fraction_of(double value) { return value - std::floor(value); }

Building raise_building(const Plot& plot, const Raster<float>& terrain, double wall_height, Random& random) {
  std::vector<double> ground;
  for (const Spot corner : plot.corners()) ground.push_back(terrain.at(corner));
  const auto [lowest, highest] = std::ranges::minmax(ground);
  return {.plot = plot,
          .foot = lowest,
          .eaves = highest + wall_height,
          .ridge = highest + wall_height,
          .roof_colour = house_roofs.at(random.index(house_roofs.size())),
          .stains = Noise(random.bits())};
}

}  // namespace

Rgb Building::roof_at(Spot place) const {
  const double sunny = std::copysign(0.12, place.y) * Spot(-plot.along.y, plot.along.x).dot(toward_sun);
  const Rgb slope = roof_colour * (1 + sunny + std::copysign(0.04, place.y));
  if (style == Style::barn) return slope;
  const double stain = 1 + 0.14 * stains.layered(place.x / 0.9, place.y / 0.9, 2);
  if (style == Style::house) return slope * stain;
  const double to_edge = std::min(plot.length / 2 - std::abs(place.x), plot.width / 2 - std::abs(place.y));
  const bool is_hatch = std::abs(place.x - 1.2) < 1 && std::abs(place.y + 0.8) < 0.7;
  if (is_hatch) return {62, 56, 54};
  return (to_edge < parapet_width ? Rgb(222, 216, 204) : roof_colour) * stain;
}

Rgb Building::wall_at(double run, double height, Spot facing) const {
  const double light = 0.85 + 0.2 * facing.dot(toward_sun);
  if (style == Style::barn) return Rgb(150, 62, 48) * (light + 0.1 * stains.at(run / 0.5, 0));
  const double down_storey = fraction_of((eaves - height) / storey);
  const bool is_window =
      down_storey > 0.3 && down_storey < 0.75 && std::abs(fraction_of(run / window_spacing) - 0.5) < 0.22;
  return is_window ? Rgb(44, 54, 70) : Rgb(214, 198, 166) * light;
}

std::vector<Leaf> Crown::leaves() const {
  Random random(seed);
  const Noise boughs(random.bits());
  std::vector<Leaf> all(leaves_per_crown);
  for (Leaf& leaf : all) {
    // `up` and `out` give a direction from the crown's middle. Few leaves grow underneath.
    const double up = random.between(-0.5, 1);
    const double angle = random.between(0, 2 * std::numbers::pi);
    const Spot out = Spot(std::cos(angle), std::sin(angle)) * std::sqrt(1 - up * up);
    const double bough = boughs.at(2.5 * out.x, 2.5 * out.y);
    const double reach = random.between(0.7, 0.88) + 0.12 * bough;
    const double size = random.between(0.09, 0.17);
    const double light =
        0.8 + 0.3 * up + 0.28 * out.dot(toward_sun) + 0.15 * bough + random.between(-0.22, 0.22);
    leaf = {spot + out * (reach * radius), std::lerp(bottom, top, (1 + up * reach) / 2), size * radius,
            colour * light};
  }
  return all;
}

Solids raise_solids(const Settlement& settlement, const Raster<float>& terrain, Metres house_height,
                    std::uint64_t seed) {
  Random random(seed + 3);
  Solids solids;
  for (const Plot& plot : settlement.houses)
    solids.buildings.push_back(raise_building(plot, terrain, house_height.value, random));
  for (const Plot& plot : settlement.towers) {
    const double height = random.between(lowest_tower, highest_tower);
    solids.buildings.emplace_back(raise_building(plot, terrain, height, random)).style =
        Building::Style::tower;
  }
  for (const Plot& plot : settlement.barns) {
    Building& barn = solids.buildings.emplace_back(raise_building(plot, terrain, barn_eaves, random));
    barn.style = Building::Style::barn;
    barn.ridge += barn_roof_rise;
    barn.roof_colour = blend({120, 130, 140}, {186, 188, 186}, random.between(0, 1));
  }
  for (const Tree& tree : settlement.trees) {
    const double foot = terrain.at(tree.spot);
    const double height = tree_growth * tree.height;
    solids.crowns.push_back({tree.spot, 1.15 * tree.radius, foot + 0.35 * height, foot + height,
                             blend(dark_leaves, light_leaves, random.between(0.1, 1.2)), random.bits()});
  }
  return solids;
}

}  // namespace tilewright
