#pragma once

#include <vector>

#include "world/zone.hpp"

namespace tilewright {

/// A tree over the edges of one ring. Each node is a stretch of the ring, in a box that is turned to fit it.
/// GEOS's indexes use upright boxes, which overlap by the thousand along a jagged coast.
class EdgeIndex {
 public:
  /// 1 if `point` is left of the line from `from` to `to`, -1 if right, and 0 if on it. It must be exact.
  using SideOf = int (*)(WorldPoint from, WorldPoint to, WorldPoint point);
  enum class Place { outside, inside, on_edge };

  explicit EdgeIndex(const Ring& ring);

  /// Where a point lies relative to the ring, by the even-odd rule.
  [[nodiscard]] Place place_of(WorldPoint point, SideOf side_of) const;
  /// The distance to the ring's nearest edge.
  [[nodiscard]] Metres distance_to(WorldPoint point) const;
  /// Whether two rings' edges may meet: false is certain, and true is not. Against itself, the vertices that
  /// neighbouring edges share do not count.
  [[nodiscard]] bool may_touch(const EdgeIndex& other) const;

 private:
  /// A position or a direction in plain metres, since boxes multiply and turn them.
  struct Vector {
    double x = 0;
    double z = 0;
  };

  struct Node {
    std::size_t first = 0;  ///< The stretch runs from this vertex to `last`.
    std::size_t last = 0;
    std::size_t second_half = 0;  ///< The first half is the next node. 0 for a leaf.
    Vector centre;
    Vector axis;       ///< A unit vector along the box.
    Vector half_size;  ///< Along the axis, and across it.
  };

  void add_node(std::size_t first, std::size_t last);
  void fit_box(Node& node) const;
  [[nodiscard]] double squared_gap(std::size_t node, Vector point) const;
  [[nodiscard]] static bool boxes_overlap(const Node& a, const Node& b);
  void count_crossings(std::size_t node, Vector point, SideOf side_of, Place& place) const;
  void find_nearest(std::size_t node, Vector point, double& least) const;
  [[nodiscard]] double distance_to_edge(std::size_t edge, Vector point) const;
  [[nodiscard]] bool stretches_may_touch(std::size_t a, const EdgeIndex& other, std::size_t b) const;
  [[nodiscard]] bool edges_may_touch(std::size_t a, const EdgeIndex& other, std::size_t b) const;
  [[nodiscard]] bool is_straddled(std::size_t edge, Vector from, Vector to) const;

  std::vector<Vector> vertices_;  ///< The ring, with its first vertex repeated at the end.
  std::vector<Node> nodes_;
};

}  // namespace tilewright
