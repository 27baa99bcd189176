#include <gtest/gtest.h>

#include <random>

#include "world/zone_area.hpp"

namespace test {
namespace {

using tilewright::Ring;
using tilewright::WorldPoint;

/// On whole metres, so that the tests' own arithmetic is exact and many probes fall on an edge.
Ring jagged_star(std::mt19937& random, int vertices, double least, double most) {
  Ring ring;
  for (int i = 0; i < vertices; ++i) {
    const double radius = std::uniform_real_distribution(least, most)(random);
    const double angle = 2 * std::numbers::pi * i / vertices;
    const WorldPoint vertex{{std::round(radius * std::cos(angle))}, {std::round(radius * std::sin(angle))}};
    if (ring.empty() || (vertex != ring.back().position && vertex != ring.front().position))
      ring.push_back({vertex});
  }
  return ring;
}

double turn_of(WorldPoint a, WorldPoint b, WorldPoint c) {
  return (b.x - a.x).value * (c.z - a.z).value - (b.z - a.z).value * (c.x - a.x).value;
}

double reach_along(WorldPoint a, WorldPoint b, WorldPoint c) {
  return (b.x - a.x).value * (c.x - a.x).value + (b.z - a.z).value * (c.z - a.z).value;
}

double gap_to_edge(WorldPoint a, WorldPoint b, WorldPoint point) {
  if (reach_along(a, b, point) <= 0) return distance_between(a, point).value;
  if (reach_along(b, a, point) <= 0) return distance_between(b, point).value;
  return std::abs(turn_of(a, b, point)) / distance_between(a, b).value;
}

std::vector<std::pair<WorldPoint, WorldPoint>> edges_of(const std::vector<Ring>& rings) {
  std::vector<std::pair<WorldPoint, WorldPoint>> edges;
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      edges.emplace_back(ring[i].position, ring[(i + 1) % ring.size()].position);
  }
  return edges;
}

TEST(JaggedZone, AgreesWithALookAtEveryEdge) {
  std::mt19937 random(5);
  const tilewright::Zone zone{.rings = {jagged_star(random, 400, 30, 60), jagged_star(random, 50, 5, 25)}};
  const tilewright::ZoneArea area({&zone, 1});
  const auto edges = edges_of(zone.rings);
  int on_edges = 0;
  for (int i = 0; i < 3000; ++i) {
    const WorldPoint point{{static_cast<double>(random() % 131) - 65},
                           {static_cast<double>(random() % 131) - 65}};
    double nearest = 1e9;
    bool is_odd = false;
    for (const auto& [a, b] : edges) {
      nearest = std::min(nearest, gap_to_edge(a, b, point));
      is_odd ^= (a.x > point.x) != (b.x > point.x) && (turn_of(a, b, point) < 0) == (b.x > a.x);
    }
    on_edges += nearest == 0 ? 1 : 0;
    ASSERT_EQ(area.contains({point}), is_odd && nearest > 0) << point.x.value << ',' << point.z.value;
    ASSERT_NEAR(area.distance_to(point).value, is_odd ? 0 : nearest, 1e-9);
  }
  EXPECT_GT(on_edges, 20);
}

TEST(JaggedZone, OneFaultAmongThousandsOfEdgesIsFound) {
  std::mt19937 random(6);
  const Ring outline = jagged_star(random, 3000, 50'000, 90'000);
  const Ring hole = jagged_star(random, 100, 1000, 40'000);
  EXPECT_FALSE(tilewright::fault_in_outline({.rings = {outline, hole}}));
  EXPECT_TRUE(tilewright::fault_in_outline({.rings = {hole, outline}})) << "the hole is outside";
  EXPECT_TRUE(tilewright::fault_in_outline({.rings = {outline, hole, jagged_star(random, 9, 100, 900)}}))
      << "a hole in a hole";
  for (const std::size_t vertex : {0U, 1U, 777U, 2999U}) {
    Ring touching = outline;
    touching[vertex] = outline[(vertex + 2) % outline.size()];
    EXPECT_TRUE(tilewright::fault_in_outline({.rings = {touching}})) << vertex;
    Ring crossing = outline;
    crossing[vertex].position = {outline[vertex].position.x * -2.0, outline[vertex].position.z * -2.0};
    EXPECT_TRUE(tilewright::fault_in_outline({.rings = {crossing}})) << vertex;
  }
  Ring reaching = hole;
  reaching[5].position = {hole[5].position.x * 100.0, hole[5].position.z * 100.0};
  EXPECT_TRUE(tilewright::fault_in_outline({.rings = {outline, reaching}}));
}

}  // namespace
}  // namespace test
