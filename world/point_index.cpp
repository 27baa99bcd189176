#include "world/point_index.hpp"

#include <array>
#include <map>
#include <nanoflann.hpp>

namespace tilewright {
namespace {

struct Positions {
  std::vector<WorldPoint> list;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return list.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t index, std::size_t axis) const {
    return (axis == 0 ? list[index].x : list[index].z).value;
  }
  template <typename Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

/// Collects for nanoflann. Its own collectors break ties by the tree's order, and ours must not.
class Collector {
 public:
  using DistanceType = double;

  Collector(std::size_t count, double within) : count_(count), within_(within) {}

  /// The search radius, made a little wide so that ties and rounding reach addPoint.
  [[nodiscard]] double worstDist() const {
    const double worst = full() ? heap_.front().distance.value : within_;
    return worst * worst * (1 + 1e-9) + 1e-12;
  }
  [[nodiscard]] bool full() const { return heap_.size() >= count_; }
  void sort() {}

  bool addPoint(double squared, std::size_t index) {
    const Neighbour found{{std::sqrt(squared)}, index};
    if (found.distance.value >= within_) return true;
    heap_.push_back(found);
    std::push_heap(heap_.begin(), heap_.end());
    if (heap_.size() > count_) {
      std::pop_heap(heap_.begin(), heap_.end());
      heap_.pop_back();
    }
    return true;
  }

  std::vector<Neighbour> sorted() && {
    std::sort_heap(heap_.begin(), heap_.end());
    return std::move(heap_);
  }

 private:
  std::size_t count_;
  double within_;
  std::vector<Neighbour> heap_;
};

void absorb(Point& kept, const Point& duplicate) {
  if (kept.name.empty()) kept.name = duplicate.name;
  if (!kept.height) kept.height = duplicate.height;
  for (const Field& field : duplicate.fields) {
    if (kept.field(field.name) == nullptr) kept.fields.push_back(field);
  }
}

void merge_among(std::vector<Point>& points, const std::vector<std::size_t>& members, Metres reach,
                 std::vector<bool>& is_merged) {
  std::vector<WorldPoint> positions(members.size());
  std::ranges::transform(members, positions.begin(), [&](std::size_t i) { return points[i].position; });
  const PointIndex index(std::move(positions));
  const Metres inclusive{reach.value + 1e-9};
  for (const std::size_t first : members) {
    if (is_merged[first]) continue;
    double count = 1;
    for (const Neighbour& neighbour : index.nearest(points[first].position, PointIndex::all, inclusive)) {
      const std::size_t other = members[neighbour.index];
      if (other <= first || is_merged[other]) continue;
      absorb(points[first], points[other]);
      is_merged[other] = true;
      ++count;
    }
    if (count > 1) points[first].set(Field::number("merged", count));
  }
}

}  // namespace

struct PointIndex::Tree {
  explicit Tree(std::vector<WorldPoint> list) : positions{std::move(list)} {}

  Positions positions;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Positions>, Positions, 2> index{
      2, positions};
};

PointIndex::PointIndex(std::vector<WorldPoint> positions)
    : tree_(std::make_unique<Tree>(std::move(positions))) {}

PointIndex::~PointIndex() = default;

std::vector<Neighbour> PointIndex::nearest(WorldPoint from, std::size_t count,
                                           std::optional<Metres> within) const {
  constexpr double anywhere = 1e100;
  Collector collector(count, within.value_or(Metres{anywhere}).value);
  const std::array query{from.x.value, from.z.value};
  if (count > 0 && !tree_->positions.list.empty()) tree_->index.findNeighbors(collector, query.data(), {});
  return std::move(collector).sorted();
}

std::vector<Point> merge_duplicates(std::vector<Point> points, Metres reach) {
  std::map<std::string, std::vector<std::size_t>> by_kind;
  for (std::size_t i = 0; i < points.size(); ++i) by_kind[points[i].kind].push_back(i);
  std::vector<bool> is_merged(points.size());
  for (const auto& [kind, members] : by_kind) merge_among(points, members, reach, is_merged);

  std::vector<Point> kept;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!is_merged[i]) kept.push_back(std::move(points[i]));
  }
  return kept;
}

}  // namespace tilewright
