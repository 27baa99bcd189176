#include "world/edge_index.hpp"

#include <limits>
#include <span>

namespace tilewright {
namespace {

constexpr std::size_t edges_in_leaf = 6;
/// The margin around each box, in metres. It far exceeds any rounding of a coordinate, so no box loses an
/// edge.
constexpr double box_margin = 1e-6;

}  // namespace

EdgeIndex::EdgeIndex(const Ring& ring) {
  vertices_.reserve(ring.size() + 1);
  for (const Vertex& vertex : ring) vertices_.push_back({vertex.position.x.value, vertex.position.z.value});
  vertices_.push_back(vertices_.front());
  add_node(0, ring.size());
}

void EdgeIndex::add_node(std::size_t first, std::size_t last) {
  const std::size_t node = nodes_.size();
  fit_box(nodes_.emplace_back(Node{first, last}));
  if (last - first <= edges_in_leaf) return;
  add_node(first, (first + last) / 2);
  nodes_[node].second_half = nodes_.size();
  add_node((first + last) / 2, last);
}

/// The box lies along the direction in which the vertices spread most.
void EdgeIndex::fit_box(Node& node) const {
  const std::span stretch = std::span(vertices_).subspan(node.first, node.last - node.first + 1);
  const auto count = static_cast<double>(stretch.size());
  Vector mean;
  for (const auto [x, z] : stretch) mean = {mean.x + x / count, mean.z + z / count};
  double product = 0;
  double difference = 0;
  for (const auto [x, z] : stretch) {
    product += (x - mean.x) * (z - mean.z);
    difference += (x - mean.x) * (x - mean.x) - (z - mean.z) * (z - mean.z);
  }
  const double angle = std::atan2(2 * product, difference) / 2;
  const Vector axis{std::cos(angle), std::sin(angle)};

  constexpr double far = std::numeric_limits<double>::infinity();
  Vector low{far, far};
  Vector high{-far, -far};
  for (const auto [x, z] : stretch) {
    const Vector turned{(x - mean.x) * axis.x + (z - mean.z) * axis.z,
                        (z - mean.z) * axis.x - (x - mean.x) * axis.z};
    low = {std::min(low.x, turned.x), std::min(low.z, turned.z)};
    high = {std::max(high.x, turned.x), std::max(high.z, turned.z)};
  }
  const Vector middle{(low.x + high.x) / 2, (low.z + high.z) / 2};
  node.axis = axis;
  node.centre = {mean.x + middle.x * axis.x - middle.z * axis.z,
                 mean.z + middle.x * axis.z + middle.z * axis.x};
  node.half_size = {high.x - middle.x + box_margin, high.z - middle.z + box_margin};
}

double EdgeIndex::squared_gap(std::size_t node, Vector point) const {
  const Node& box = nodes_[node];
  const Vector offset{point.x - box.centre.x, point.z - box.centre.z};
  const double along =
      std::max(0.0, std::abs(offset.x * box.axis.x + offset.z * box.axis.z) - box.half_size.x);
  const double across =
      std::max(0.0, std::abs(offset.z * box.axis.x - offset.x * box.axis.z) - box.half_size.z);
  return along * along + across * across;
}

EdgeIndex::Place EdgeIndex::place_of(WorldPoint point, SideOf side_of) const {
  Place place = Place::outside;
  count_crossings(0, {point.x.value, point.z.value}, side_of, place);
  return place;
}

/// Each edge that a ray to the east crosses turns `place` over.
void EdgeIndex::count_crossings(std::size_t node, Vector point, SideOf side_of, Place& place) const {
  const auto cross = [&](Vector from, Vector to) {
    if (place == Place::on_edge || point.z < std::min(from.z, to.z) || point.z > std::max(from.z, to.z) ||
        point.x > std::max(from.x, to.x))
      return;
    const int side = side_of({{from.x}, {from.z}}, {{to.x}, {to.z}}, {{point.x}, {point.z}});
    if (side == 0 && point.x >= std::min(from.x, to.x)) {
      place = Place::on_edge;
    } else if ((from.z > point.z) != (to.z > point.z) && (side > 0) == (to.z > from.z)) {
      place = place == Place::inside ? Place::outside : Place::inside;
    }
  };
  const Node& stretch = nodes_[node];
  if (squared_gap(node, point) > 0) {
    // From outside its box, a stretch is crossed an odd number of times exactly if its chord is.
    cross(vertices_[stretch.first], vertices_[stretch.last]);
  } else if (stretch.second_half == 0) {
    for (std::size_t edge = stretch.first; edge < stretch.last; ++edge)
      cross(vertices_[edge], vertices_[edge + 1]);
  } else {
    count_crossings(node + 1, point, side_of, place);
    count_crossings(stretch.second_half, point, side_of, place);
  }
}

Metres EdgeIndex::distance_to(WorldPoint point) const {
  Metres least{std::numeric_limits<double>::infinity()};
  find_nearest(0, {point.x.value, point.z.value}, least.value);
  return least;
}

void EdgeIndex::find_nearest(std::size_t node, Vector point, double& least) const {
  const Node& stretch = nodes_[node];
  if (stretch.second_half == 0) {
    for (std::size_t edge = stretch.first; edge < stretch.last; ++edge)
      least = std::min(least, distance_to_edge(edge, point));
    return;
  }
  std::pair nearer{squared_gap(node + 1, point), node + 1};
  std::pair farther{squared_gap(stretch.second_half, point), stretch.second_half};
  if (farther.first < nearer.first) std::swap(nearer, farther);
  if (nearer.first < least * least) find_nearest(nearer.second, point, least);
  if (farther.first < least * least) find_nearest(farther.second, point, least);
}

double EdgeIndex::distance_to_edge(std::size_t edge, Vector point) const {
  const Vector from = vertices_[edge];
  const Vector to = vertices_[edge + 1];
  const Vector run{to.x - from.x, to.z - from.z};
  const double squared_length = run.x * run.x + run.z * run.z;
  const double along = (point.x - from.x) * run.x + (point.z - from.z) * run.z;
  if (along > 0 && along < squared_length) {
    const double across = ((from.z - point.z) * run.x - (from.x - point.x) * run.z) / squared_length;
    return std::abs(across) * std::sqrt(squared_length);
  }
  const Vector end = along <= 0 ? from : to;
  return std::sqrt((point.x - end.x) * (point.x - end.x) + (point.z - end.z) * (point.z - end.z));
}

bool EdgeIndex::may_touch(const EdgeIndex& other) const { return stretches_may_touch(0, other, 0); }

/// Two boxes are apart if a side of one of them has them apart.
bool EdgeIndex::boxes_overlap(const Node& a, const Node& b) {
  const auto keeps_out = [](const Node& box, const Node& other) {
    const double cosine = std::abs(box.axis.x * other.axis.x + box.axis.z * other.axis.z);
    const double sine = std::abs(box.axis.x * other.axis.z - box.axis.z * other.axis.x);
    const Vector offset{other.centre.x - box.centre.x, other.centre.z - box.centre.z};
    return std::abs(offset.x * box.axis.x + offset.z * box.axis.z) >
               box.half_size.x + cosine * other.half_size.x + sine * other.half_size.z ||
           std::abs(offset.z * box.axis.x - offset.x * box.axis.z) >
               box.half_size.z + sine * other.half_size.x + cosine * other.half_size.z;
  };
  return !keeps_out(a, b) && !keeps_out(b, a);
}

/// Within one ring, `a` is `b` or comes before it.
bool EdgeIndex::stretches_may_touch(std::size_t a, const EdgeIndex& other, std::size_t b) const {
  const Node& ours = nodes_[a];
  const Node& theirs = other.nodes_[b];
  if (&ours == &theirs && ours.second_half != 0) {
    return stretches_may_touch(a + 1, other, a + 1) || stretches_may_touch(a + 1, other, ours.second_half) ||
           stretches_may_touch(ours.second_half, other, ours.second_half);
  }
  if (!boxes_overlap(ours, theirs)) return false;
  if (ours.second_half != 0 && ours.last - ours.first >= theirs.last - theirs.first)
    return stretches_may_touch(a + 1, other, b) || stretches_may_touch(ours.second_half, other, b);
  if (theirs.second_half != 0)
    return stretches_may_touch(a, other, b + 1) || stretches_may_touch(a, other, theirs.second_half);
  for (std::size_t i = ours.first; i < ours.last; ++i) {
    for (std::size_t j = &ours == &theirs ? i + 1 : theirs.first; j < theirs.last; ++j) {
      if (edges_may_touch(i, other, j)) return true;
    }
  }
  return false;
}

bool EdgeIndex::edges_may_touch(std::size_t a, const EdgeIndex& other, std::size_t b) const {
  // Neighbours share a vertex, so only their other ends can touch.
  const bool follows = &other == this && b == a + 1;
  const bool closes = &other == this && a == 0 && b + 2 == vertices_.size();
  const auto is_near_ours = [&](std::size_t vertex) {
    return distance_to_edge(a, other.vertices_[vertex]) < box_margin / 10;
  };
  const auto is_near_theirs = [&](std::size_t vertex) {
    return other.distance_to_edge(b, vertices_[vertex]) < box_margin / 10;
  };
  if (!closes && (is_near_theirs(a) || is_near_ours(b + 1))) return true;
  if (!follows && (is_near_theirs(a + 1) || is_near_ours(b))) return true;
  return !follows && !closes && is_straddled(a, other.vertices_[b], other.vertices_[b + 1]) &&
         other.is_straddled(b, vertices_[a], vertices_[a + 1]);
}

/// Whether `from` and `to` lie on different sides of the edge's line.
bool EdgeIndex::is_straddled(std::size_t edge, Vector from, Vector to) const {
  const Vector start = vertices_[edge];
  const Vector run{vertices_[edge + 1].x - start.x, vertices_[edge + 1].z - start.z};
  const auto is_left = [&](Vector point) {
    return run.x * (point.z - start.z) > run.z * (point.x - start.x);
  };
  return is_left(from) != is_left(to);
}

}  // namespace tilewright
