#include "capture/simulator/island_colours.hpp"

#include <array>

#include "capture/simulator/drawing.hpp"
#include "capture/simulator/palette.hpp"
#include "core/parallel.hpp"

namespace tilewright {
namespace {

cv::Scalar paint_of(const Rgb& colour) { return {colour[0], colour[1], colour[2]}; }

class Painter {
 public:
  Painter(Island& island, const Landform& land, std::uint64_t seed, int jobs)
      : island_(island),
        canvas_(island.colours),
        land_(land),
        random_(seed + 1),
        noise_(seed + 2),
        jobs_(jobs) {}

  void paint() {
    const Settlement& settlement = island_.settlement;
    for_each_cell([this](cv::Vec3b& colour, Spot spot) { colour = ground_at(spot); });
    for (const Plot& field : settlement.fields) paint_field(field);
    paint_roads();
    for_each_cell([this](cv::Vec3b& colour, Spot spot) { colour = Rgb(colour) * light_at(spot); });
    if (island_.solids) {
      for (const Building& building : island_.solids->buildings) cast_shadow(building);
    } else {
      for (const Plot& house : settlement.houses) paint_house(house);
    }
    for (const Plot& cache : settlement.caches) fill_polygon(canvas_, cache.corners(), {240, 120, 20});
    for (const auto* things : {&settlement.boulders, &settlement.trees}) {
      for (const Tree& thing : *things) cast_shadow(thing);
    }
    for (const Tree& boulder : settlement.boulders) paint_dome(boulder, Rgb(138, 134, 126));
    if (island_.solids) return;
    for (const Tree& tree : settlement.trees)
      paint_dome(tree, blend(dark_leaves, light_leaves, leaf_share(tree)));
  }

 private:
  template <typename Paint>
  void for_each_cell(Paint paint_cell) {
    parallel_for(static_cast<std::size_t>(canvas_.cells.rows), jobs_, [&](std::size_t item) {
      const int row = static_cast<int>(item);
      for (int column = 0; column < canvas_.cells.cols; ++column)
        paint_cell(canvas_.cells(row, column), canvas_.centre_of(column, row));
    });
  }

  [[nodiscard]] double noise_at(Spot spot, double metres) const {
    return noise_.at(spot.x / metres, spot.y / metres);
  }

  [[nodiscard]] Rgb ground_at(Spot spot) const {
    const Rgb deep(22, 48, 72);
    const double smooth = island_.elevation.at(spot);
    if (smooth < -0.13) return deep;
    const double ragged = noise_at(spot, 5);
    const double elevation = smooth + 0.0016 * ragged;
    if (elevation < 0) {
      const Rgb water = blend(blend(deep, {34, 104, 122}, smoothstep(-0.125, -0.005, elevation)),
                              {104, 168, 160}, smoothstep(-0.022, 0.002, elevation));
      return blend(water, {226, 236, 232}, 0.7 * smoothstep(-0.0022, -0.0004, elevation));
    }
    const double patchy = noise_.layered(spot.x / 55, spot.y / 55, 3);
    const Rgb grass = blend({88, 126, 58}, {146, 150, 78}, smoothstep(-0.5, 0.7, patchy + elevation / 2));
    const Rgb high =
        blend(grass, {140, 132, 116}, smoothstep(0.62, 0.8, elevation + 0.14 * patchy + 0.03 * ragged));
    const Rgb sand = blend({170, 156, 120}, {214, 198, 152}, smoothstep(0, 0.005, elevation));
    return blend(sand, high, smoothstep(0.012, 0.022, elevation + 0.012 * patchy));
  }

  /// Hill shading and fine mottling, on land only.
  [[nodiscard]] double light_at(Spot spot) const {
    const double elevation = island_.elevation.at(spot);
    if (elevation < 0) return 1;
    const double stride = 2 * island_.elevation.cell;
    const double slope =
        (elevation - island_.elevation.at(spot + toward_sun * stride)) / stride * land_.radius();
    const double mottling =
        0.05 * noise_at(spot, 8 * canvas_.cell) + 0.07 * noise_at(spot, 2.3 * canvas_.cell);
    return 1 + std::clamp(0.085 * slope, -0.3, 0.25) + mottling;
  }

  void paint_field(const Plot& field) {
    const std::array<Rgb, 4> crops{{{200, 176, 98}, {128, 98, 68}, {116, 150, 66}, {176, 168, 92}}};
    const Rgb& crop = crops.at(random_.index(crops.size()));
    fill_polygon(canvas_, field.corners(), paint_of(crop));
    const int furrows = static_cast<int>(field.width / std::max(2.4, 4 * canvas_.cell));
    for (int furrow = 1; furrow < furrows; ++furrow) {
      const double across = 2.0 * furrow / furrows - 1;
      draw_line(canvas_, {field.at(-0.98, across), field.at(0.98, across)}, 0.7,
                paint_of(crop * random_.between(0.82, 0.95)));
    }
  }

  void paint_roads() {
    for (const Road& road : island_.settlement.roads)
      draw_line(canvas_, road.course, road.width + (road.paved ? 1.4 : 0), {172, 152, 116});
    for (const Road& road : island_.settlement.roads) {
      if (road.paved) draw_line(canvas_, road.course, road.width, {108, 108, 112});
    }
  }

  void paint_house(const Plot& house) {
    const Rgb& roof = house_roofs.at(random_.index(house_roofs.size()));
    Plot shadow = house;
    shadow.centre -= toward_sun * 1.8;
    fill_polygon(canvas_, shadow.corners(), {48, 66, 42});
    for (const double side : {-1.0, 1.0}) {
      const double light = 1 + 0.2 * side * Spot(-house.along.y, house.along.x).dot(toward_sun) + 0.04 * side;
      fill_polygon(canvas_, {house.at(-1, 0), house.at(1, 0), house.at(1, side), house.at(-1, side)},
                   paint_of(roof * light));
    }
    fill_polygon(canvas_, Plot{house.at(random_.between(-0.6, 0.6), 0.35), house.along, 0.8, 0.8}.corners(),
                 {70, 62, 58});
  }

  void cast_shadow(const Tree& thing) {
    paint_disc(canvas_, thing.spot - toward_sun * (0.6 * thing.radius), 1.15 * thing.radius,
               [](cv::Vec3b& colour, Spot place) {
                 colour = Rgb(colour) * (0.55 + 0.45 * smoothstep(0.45, 1, place.dot(place)));
               });
  }

  /// The shadow only dims the ground, so that what a wall hides is still worth seeing.
  void cast_shadow(const Building& building) {
    constexpr double length_per_height = 0.4;
    const Spot fall = toward_sun * (-length_per_height * (building.eaves - building.foot));
    std::vector<cv::Point2f> corners;
    for (const Spot corner : building.plot.corners()) {
      corners.emplace_back(corner - building.plot.centre);
      corners.emplace_back(corner - building.plot.centre + fall);
    }
    std::vector<cv::Point2f> outline;
    cv::convexHull(corners, outline);
    const double reach = cv::norm(fall) + building.plot.length;
    paint_disc(canvas_, building.plot.centre, reach, [&](cv::Vec3b& colour, Spot place) {
      const double inside = cv::pointPolygonTest(outline, cv::Point2f(place * reach), true);
      colour = Rgb(colour) * (1 - 0.4 * smoothstep(-0.3, 0.3, inside));
    });
  }

  double leaf_share(const Tree& tree) {
    return std::clamp(0.5 + 0.5 * noise_at(tree.spot, 70) + random_.between(-0.3, 0.3), 0.0, 1.0);
  }

  void paint_dome(const Tree& thing, const Rgb& base) {
    const Noise lumps(random_.bits());
    paint_disc(canvas_, thing.spot, thing.radius, [&](cv::Vec3b& colour, Spot place) {
      const double lump = lumps.at(3 * place.x, 3 * place.y);
      const double out = place.dot(place);
      const Rgb lit = base * (1.1 + 0.38 * place.dot(toward_sun) - 0.25 * out + 0.2 * lump);
      colour = blend(lit, Rgb(colour), smoothstep(0.6, 0.82, out - 0.18 * lump));
    });
  }

  Island& island_;
  Raster<cv::Vec3b>& canvas_;
  const Landform& land_;
  Random random_;
  Noise noise_;
  int jobs_;
};

}  // namespace

void paint_island(Island& island, const Landform& land, std::uint64_t seed, int jobs) {
  Painter(island, land, seed, jobs).paint();
}

}  // namespace tilewright
