#pragma once

#include <memory>
#include <span>
#include <vector>

#include "world/point.hpp"

namespace tilewright {

struct Neighbour {
  Metres distance;
  std::size_t index = 0;  ///< The point's place in the list that was indexed.
  friend auto operator<=>(const Neighbour&, const Neighbour&) = default;
};

/// A k-d tree over positions.
class PointIndex {
 public:
  static constexpr std::size_t all = static_cast<std::size_t>(-1);

  explicit PointIndex(std::vector<WorldPoint> positions);
  ~PointIndex();

  /// Up to `count` points, nearest first. The earlier wins a tie, and one exactly at `within` is left out.
  [[nodiscard]] std::vector<Neighbour> nearest(WorldPoint from, std::size_t count,
                                               std::optional<Metres> within = {}) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

/// Joins each point that lies at most `reach` from an earlier, kept point of its kind into that one, which
/// gains the fields that it lacks and a count, `merged`.
std::vector<Point> merge_duplicates(std::vector<Point> points, Metres reach);

}  // namespace tilewright
