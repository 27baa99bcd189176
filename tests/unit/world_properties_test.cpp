#include <gtest/gtest.h>

#include <random>

#include "world/point_index.hpp"
#include "world/rules/countdown.hpp"
#include "world/zone_area.hpp"

// Seeded comparisons with plain, slow references.
namespace tilewright {
namespace {

class Property : public testing::Test {
 protected:
  double between(double least, double most) { return std::uniform_real_distribution(least, most)(random); }
  double whole_below(unsigned end) { return static_cast<double>(random() % end); }

  std::mt19937 random{1};
};

/// The mission's own test: nearer to the centre than the square's edge is along the same direction.
bool is_on_map_by_polar_formula(double x, double z, double side) {
  const double half = side / 2;
  const double direction = std::atan((x - half) / (z - half)) + (z < half ? std::numbers::pi : 0);
  const double to_edge = std::min(std::abs(half / std::sin(direction)), std::abs(half / std::cos(direction)));
  return std::hypot(x - half, z - half) < to_edge;
}

TEST_F(Property, OnMapAgreesWithThePolarFormula) {
  for (int i = 0; i < 100'000; ++i) {
    const double side = between(1000, 30'000);
    const double x = i % 2 == 0 ? between(-side, 2 * side) : side + between(-0.01, 0.01);
    const double z = between(-0.1 * side, 1.1 * side);
    ASSERT_EQ(is_inside({{x}, {z}}, Extent{{side}, {side}}.rect()), is_on_map_by_polar_formula(x, z, side))
        << x << ' ' << z << ' ' << side;
  }
}

TEST_F(Property, NearestAgreesWithBruteForce) {
  for (int round = 0; round < 300; ++round) {
    // Whole metres on a small field give many ties, and points exactly at the limit.
    const auto anywhere = [&] { return WorldPoint{{whole_below(30)}, {whole_below(30)}}; };
    std::vector<WorldPoint> points(random() % 400);
    std::ranges::generate(points, anywhere);
    const WorldPoint from = anywhere();
    const std::size_t count = 1 + random() % 40;
    const double within = round % 2 == 0 ? whole_below(15) : 1e9;

    std::vector<std::pair<double, std::size_t>> expected;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double squared =
          std::pow((points[i].x - from.x).value, 2) + std::pow((points[i].z - from.z).value, 2);
      if (squared < within * within) expected.emplace_back(std::sqrt(squared), i);
    }
    std::ranges::sort(expected);
    expected.resize(std::min(count, expected.size()));
    std::vector<std::pair<double, std::size_t>> found;
    for (const auto [distance, index] : PointIndex(points).nearest(from, count, Metres{within}))
      found.emplace_back(distance.value, index);
    ASSERT_EQ(found, expected);
  }
}

bool is_in_rings_by_crossings(const Zone& zone, double x, double z) {
  bool inside = false;
  for (const Ring& ring : zone.rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const auto [ax, az] = ring[i].position;
      const auto [bx, bz] = ring[(i + 1) % ring.size()].position;
      if ((az.value > z) != (bz.value > z) && x < ax.value + (z - az.value) * ((bx - ax) / (bz - az)))
        inside = !inside;
    }
  }
  return inside;
}

TEST_F(Property, ZonesAgreeWithCountingCrossings) {
  const auto star = [&](double least, double most) {
    Ring ring;
    for (int degrees = 0; degrees < 360; degrees += 24)
      ring.push_back({offset_from({}, {between(least, most)}, {1.0 * degrees})});
    return ring;
  };
  for (int round = 0; round < 100; ++round) {
    Zone zone{.rings = {star(30, 100), star(5, 25)}};
    if (round % 4 == 0) {
      zone.rings.pop_back();
      std::ranges::shuffle(zone.rings.front(), random);
    }
    EXPECT_EQ(fault_in_outline(zone).has_value(), round % 4 == 0);
    const ZoneArea area({&zone, 1});
    for (int i = 0; i < 300; ++i) {
      const double x = between(-110, 110);
      const double z = between(-110, 110);
      ASSERT_EQ(area.contains({{{x}, {z}}}), is_in_rings_by_crossings(zone, x, z));
    }
  }
}

/// Runs the mission's two loops second by second. `states` has one entry a second.
std::vector<std::pair<double, std::string>> events_by_the_clock(const std::vector<TrackSample>& states) {
  std::vector<std::pair<double, std::string>> events;
  std::optional<int> counter;
  bool awaiting_return = false;
  for (const TrackSample& now : states) {
    const bool inside = now.place.position.x.value > 0;
    const bool exposed = !inside && now.alive && !now.respawning;
    if (counter && (--*counter < 0 || inside || !now.alive)) {
      awaiting_return = !(inside && now.alive);
      events.emplace_back(now.t.value, awaiting_return ? "killed" : "returned");
      counter.reset();
    }
    awaiting_return = awaiting_return && exposed;
    if (std::fmod(now.t.value, 5) != 0) continue;
    if (!exposed) counter.reset();
    if (exposed && !counter && !awaiting_return) {
      events.emplace_back(now.t.value, "warning");
      counter = 50;
    }
  }
  return events;
}

TEST_F(Property, TheCountdownAgreesWithRunningTheClock) {
  for (int round = 0; round < 2000; ++round) {
    Track track;
    std::vector<TrackSample> states;
    for (int row = 0; row < 12; ++row) {
      TrackSample sample{{static_cast<double>(states.size())},
                         {{{random() % 3 == 0 ? 5.0 : -5.0}, {5}}},
                         {},
                         random() % 8 != 0,
                         random() % 8 == 0};
      track.samples.push_back(sample);
      for (auto seconds = row == 11 ? 1 : 1 + random() % (row % 2 == 0 ? 60 : 4); seconds > 0;
           --seconds, ++sample.t.value)
        states.push_back(sample);
    }
    std::vector<std::pair<double, std::string>> found;
    for (const TrackEvent& event : replay_countdown(track, Extent{{10}, {10}}.rect(), {}))
      found.emplace_back(event.t.value, event.event);
    ASSERT_EQ(found, events_by_the_clock(states)) << round;
  }
}

}  // namespace
}  // namespace tilewright
