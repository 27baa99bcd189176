#include "capture/simulator/settlement.hpp"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "capture/simulator/drawing.hpp"

namespace tilewright {
namespace {

/// Elevations, as Landform gives them: the lowest dry land, the ring road and the tree line.
constexpr double dry = 0.022;
constexpr double ring_road_elevation = 0.085;
constexpr double tree_line = 0.72;
constexpr double turn = 2 * std::numbers::pi;

Spot heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
Spot unit(Spot vector) { return vector / std::max(cv::norm(vector), 1e-9); }

void smooth_loop(std::vector<Spot>& loop, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Spot> before = loop;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      loop[i] =
          (before[(i + loop.size() - 1) % loop.size()] + before[i] + before[(i + 1) % loop.size()]) / 3.0;
    }
  }
}

class Settler {
 public:
  Settler(const Landform& land, const WorldRect& area, Metres detail, std::uint64_t seed)
      : land_(land),
        area_(area),
        detail_(detail.value),
        random_(seed),
        taken_(area, std::max(detail, Metres{1})) {
    taken_.cells = 0;
  }

  Settlement settle(std::optional<Metres> step) && {
    const std::vector<Spot> ring = lay_ring_road();
    lay_village(ring);
    lay_track(ring);
    for (const Road& road : settlement_.roads) build_houses_along(road);
    place_caches();
    if (step) build_towers_and_barns(*step);
    lay_fields();
    plant();
    return std::move(settlement_);
  }

 private:
  std::vector<Spot> lay_ring_road() {
    constexpr int points = 360;
    std::vector<Spot> ring;
    for (int i = 0; i < points; ++i) {
      const Spot way = heading(turn * i / points);
      const Spot stride(way.x * land_.reach().x / 200, way.y * land_.reach().y / 200);
      Spot spot = land_.centre();
      while (land_.elevation(spot) > ring_road_elevation) spot += stride;
      ring.push_back(spot);
    }
    smooth_loop(ring, 24);
    ring.push_back(ring.front());
    add_road({ring, 6, true});
    return ring;
  }

  /// A grid of streets on the lowest ground behind the ring road.
  void lay_village(const std::vector<Spot>& ring) {
    const auto inland_of = [&](Spot spot) { return unit(land_.centre() - spot); };
    const Spot gate =
        std::ranges::min(ring, {}, [&](Spot spot) { return land_.elevation(spot + inland_of(spot) * 70); });
    const Spot in = inland_of(gate);
    const Spot side(-in.y, in.x);
    village_radius_ = std::clamp(land_.radius() * 0.3, 30.0, 260.0);
    settlement_.village = gate + in * (village_radius_ * 0.35);
    const auto street = [&](Spot from, Spot way, double length) {
      Road road{{}, 4.5, true};
      for (int i = 0; i * 4 < length && land_.elevation(from + way * (i * 4)) > dry; ++i)
        road.course.push_back(from + way * (i * 4));
      add_road(std::move(road));
    };
    street(gate, in, village_radius_);
    street(gate, -in, village_radius_);
    for (int row = 1; row * 42 < village_radius_; ++row) {
      for (const Spot way : {side, -side})
        street(gate + in * (row * 42), way, village_radius_ * random_.between(0.45, 0.75));
    }
  }

  void lay_track(const std::vector<Spot>& ring) {
    const Spot gate =
        std::ranges::min(ring, {}, [&](Spot spot) { return cv::norm(spot - settlement_.village); });
    const Spot from =
        settlement_.village + unit(land_.centre() - settlement_.village) * (village_radius_ * 0.6);
    const Spot to = std::ranges::max(ring, {}, [&](Spot spot) { return cv::norm(spot - gate); });
    const Spot side(from.y - to.y, to.x - from.x);
    const Noise bends(random_.bits());
    Road track{{}, 3.2, false};
    for (int i = 0; i <= 200; ++i) {
      const double t = i / 200.0;
      track.course.push_back(from + (to - from) * t +
                             side * (0.2 * std::sin(t * turn / 2) * bends.layered(5 * t, 0, 2)));
    }
    add_road(std::move(track));
  }

  void add_road(Road road) {
    if (road.course.size() < 2) return;
    draw_line(taken_, road.course, road.width + 1, 255);
    settlement_.roads.push_back(std::move(road));
  }

  Plot plot_beside(const Road& road, std::size_t point, double length, double width) {
    const Spot along = unit(road.course[point + 1] - road.course[point]);
    const double setback = (road.width + width) / 2 + random_.between(3, 5);
    return {road.course[point] + Spot(-along.y, along.x) * (random_.chance(0.5) ? setback : -setback), along,
            length, width};
  }

  void build_houses_along(const Road& road) {
    for (std::size_t i = 0; i + 1 < road.course.size(); ++i) {
      const bool in_village = cv::norm(road.course[i] - settlement_.village) < village_radius_;
      if (!random_.chance(in_village ? 0.85 : 0.035)) continue;
      const double length = random_.between(9, 16);
      claim(plot_beside(road, i, length, random_.between(6.5, 9)), 3, settlement_.houses);
    }
  }

  void place_caches() {
    for (int tries = 0; tries < 400 && settlement_.caches.size() < 6; ++tries) {
      const Road& road = settlement_.roads[random_.chance(0.7) ? 0 : random_.index(settlement_.roads.size())];
      claim(plot_beside(road, random_.index(road.course.size() - 1), 6, 3), 4, settlement_.caches);
    }
  }

  void build_towers_and_barns(Metres step) {
    constexpr double square_metres_each = 12'000;
    constexpr int tries_each = 30;
    const double ground = 4 * land_.reach().x * land_.reach().y;
    const auto wanted = static_cast<std::size_t>(std::clamp(ground / square_metres_each, 2.0, 2000.0));
    const auto build = [&](std::vector<Plot>& plots, double length, double width) {
      if (plots.size() == wanted) return;
      const Spot spot = plots.size() % 3 == 2 ? anywhere() : on_a_seam(step);
      const Spot along = heading(random_.between(0, turn));
      const double size = random_.between(0.8, 1.2);
      claim({spot, along, length * size, width * size}, 4, plots);
    };
    for (std::size_t tries = 0; tries < wanted * tries_each; ++tries) {
      build(settlement_.towers, 11, 9);
      build(settlement_.barns, 26, 13);
    }
  }

  /// A spot within a few metres of a line that runs halfway between two cameras.
  Spot on_a_seam(Metres step) {
    const auto snapped = [&](double value, Metres first) {
      return value - std::remainder(value - first.value, step.value) + random_.between(-3, 3);
    };
    const Spot spot = anywhere();
    return random_.chance(0.5) ? Spot(snapped(spot.x, area_.west), spot.y)
                               : Spot(spot.x, snapped(spot.y, area_.south));
  }

  void lay_fields() {
    const double scale = std::clamp(land_.radius() / 450, 0.4, 2.5);
    const Noise directions(random_.bits());
    for (int tries = 0; tries < std::min(land_.radius(), 6000.0); ++tries) {
      const Spot spot = anywhere();
      if (land_.woodedness(spot) > -0.05 || land_.elevation(spot) > 0.4) continue;
      const double length = scale * random_.between(50, 95);
      claim({spot, heading(2 * directions.at(spot.x / 500, spot.y / 500)), length,
             scale * random_.between(28, 50)},
            2, settlement_.fields);
    }
  }

  void plant() {
    const double spacing = std::max(5.5, 4 * detail_);
    const Raster<std::uint8_t> places(area_, {spacing});
    for (int row = 0; row < places.cells.rows; ++row) {
      for (int column = 0; column < places.cells.cols; ++column) {
        const double drift = random_.between(0, spacing / 2);
        plant_at(places.centre_of(column, row) + heading(random_.between(0, turn)) * drift, spacing);
      }
    }
  }

  void plant_at(Spot spot, double spacing) {
    const double elevation = land_.elevation(spot);
    if (elevation < -0.02 || taken_.at(spot) > 0) return;
    const double size = random_.between(0.7, 1.15);
    if (elevation < dry || elevation > tree_line) {
      if (random_.chance(0.22 * smoothstep(-0.1, 0.3, land_.woodedness(spot))))
        settlement_.boulders.push_back({spot, 0.3 * spacing * size, 1});
    } else if (random_.chance(0.02 + 0.95 * smoothstep(-0.04, 0.1, land_.woodedness(spot)) *
                                         smoothstep(0.03, 0.08, elevation))) {
      settlement_.trees.push_back({spot, 0.6 * spacing * size, 12 * size});
    }
  }

  Spot anywhere() {
    const double x = random_.between(area_.west.value, area_.east.value);
    return {x, random_.between(area_.south.value, area_.north.value)};
  }

  /// Adds the plot to `plots` if it is dry and free.
  void claim(const Plot& plot, double clearance, std::vector<Plot>& plots) {
    constexpr int samples = 12;
    for (int i = -samples; i <= samples; ++i) {
      for (int j = -samples; j <= samples; ++j) {
        if (taken_.at(plot.at(1.0 * i / samples, 1.0 * j / samples)) > 0) return;
      }
    }
    if (std::ranges::any_of(plot.corners(), [&](Spot corner) { return land_.elevation(corner) < dry; }))
      return;
    fill_polygon(
        taken_,
        Plot{plot.centre, plot.along, plot.length + 2 * clearance, plot.width + 2 * clearance}.corners(),
        255);
    plots.push_back(plot);
  }

  const Landform& land_;
  WorldRect area_;
  double detail_;
  Random random_;
  Raster<std::uint8_t> taken_;
  double village_radius_ = 0;
  Settlement settlement_;
};

}  // namespace

Settlement settle(const Landform& land, const WorldRect& area, Metres detail, std::uint64_t seed,
                  std::optional<Metres> step) {
  return Settler(land, area, detail, seed).settle(step);
}

}  // namespace tilewright
