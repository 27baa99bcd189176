#include "crop/relief/dense/semi_global.hpp"

#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

using PathCost = std::uint8_t;
using Total = std::uint16_t;

/// What a path pays for a change of label, in the units of CostRows.
struct PathSettings {
  PathCost step_penalty = 14;  ///< For the next label, as on a slope.
  int jump_penalty = 90;       ///< For any other, where the picture has no edge.
  int least_jump_penalty = 30;
  int discount_an_edge_unit = 3;  ///< The jump's penalty falls by this for each unit that the colour changes.
};
constexpr PathSettings path_settings;

/// The cost of the labels just outside the range. No path takes them, and a step from them cannot overflow.
constexpr PathCost beyond = 220;
static_assert(CostRows::most + path_settings.jump_penalty < beyond &&
              beyond + path_settings.step_penalty < 256);

/// One label's part in extending the paths of one direction by a row. Each pointer is at the first cell, or
/// at the cell that its path comes from.
struct PathStep {
  const PathCost* below;
  const PathCost* level;
  const PathCost* above;
  const PathCost* least_before;
  const PathCost* jumps;  ///< `least_before`, plus the penalty for a jump.
  PathCost* now;
  PathCost* least_now;

  [[nodiscard]] PathCost extend(int x, PathCost own_cost) const {
    const auto step = static_cast<PathCost>(std::min(below[x], above[x]) + path_settings.step_penalty);
    const auto cost =
        static_cast<PathCost>(std::min(std::min(level[x], jumps[x]), step) - least_before[x] + own_cost);
    now[x] = cost;
    least_now[x] = std::min(least_now[x], cost);
    return cost;
  }
};

/// The paths of one diagonal direction, as they reach one row after another. Paths along rows would not
/// vectorise, and those along columns added nothing when measured.
class Paths {
 public:
  Paths(int width, int labels, int columns)
      : width_(width),
        labels_(labels),
        columns_(columns),
        rows_{fresh_rows(), fresh_rows()},
        jumps_(1, width) {}

  /// Prepares to extend the paths to `row` from the row `from`.
  void start_row(const FeaturePlanes& own, int row, int from) {
    now_ = 1 - now_;
    price_jumps(own, row, from);
    std::fill_n(least(now_), width_, 255);
  }

  [[nodiscard]] PathStep step_for(int label) {
    const auto before = [&](int other) { return at(1 - now_, other) - columns_; };
    return {before(label - 1), before(label),   before(label + 1), least(1 - now_) - columns_,
            jumps_[0],         at(now_, label), least(now_)};
  }

 private:
  /// A row for each label and for those beyond, and last the least of them. Paths start with no cost.
  [[nodiscard]] cv::Mat1b fresh_rows() const {
    cv::Mat1b all(labels_ + 3, width_ + 2, std::uint8_t{0});
    for (const int row : {0, labels_ + 1}) std::fill_n(all[row], all.cols, beyond);
    return all;
  }
  PathCost* at(std::size_t which, int label) { return rows_[which][label + 1] + 1; }
  PathCost* least(std::size_t which) { return at(which, labels_ + 1); }

  void price_jumps(const FeaturePlanes& own, int row, int from) {
    PathCost* __restrict jumps = jumps_[0];
    const PathCost* least_before = least(1 - now_) - columns_;
    std::fill_n(jumps, width_, 0);
    const int first = std::max(columns_, 0);
    const int end = width_ + std::min(columns_, 0);
    for (std::size_t channel = 0; channel < Image::rgb; ++channel) {
      const PathCost* here = own[channel][row];
      const PathCost* there = own[channel][from];
      for (int x = first, back = columns_; x < end; ++x)
        jumps[x] = std::max(jumps[x], distance_between(here[x], there[x - back]));
    }
    for (int x = 0, count = width_; x < count; ++x) {
      const int penalty = path_settings.jump_penalty - path_settings.discount_an_edge_unit * jumps[x];
      jumps[x] = static_cast<PathCost>(
          std::min(255, least_before[x] + std::max(penalty, path_settings.least_jump_penalty)));
    }
  }

  int width_;
  int labels_;
  int columns_;
  std::array<cv::Mat1b, 2> rows_;  ///< The costs at the row before and at this one, which change places.
  std::size_t now_ = 0;
  cv::Mat1b jumps_;
};

/// Extends the paths from above, and keeps the mean of the two.
void extend_down(const PathStep left, const PathStep right, const PathCost* costs, int count,
                 PathCost* means) {
  TILEWRIGHT_NO_OVERLAP
  for (int x = 0; x < count; ++x) {
    const PathCost own = costs[x];
    means[x] = static_cast<PathCost>((left.extend(x, own) + right.extend(x, own) + 1) >> 1);
  }
}

/// Extends the paths from below, and adds all four. The label goes into the lowest bits of each total, so
/// that the least total names its label.
void extend_up(const PathStep left, const PathStep right, const PathCost* costs, const PathCost* from_above,
               int label, int count, Total* totals, Total* least) {
  TILEWRIGHT_NO_OVERLAP
  for (int x = 0; x < count; ++x) {
    const PathCost own = costs[x];
    const auto from_below = static_cast<PathCost>((left.extend(x, own) + right.extend(x, own) + 1) >> 1);
    totals[x] = static_cast<Total>((from_above[x] + from_below) * Labels::most + label);
    least[x] = std::min(least[x], totals[x]);
  }
}

void keep_least(const Total* totals, int count, Total* __restrict least) {
  for (int x = 0; x < count; ++x) least[x] = std::min(least[x], totals[x]);
}

class Aggregation {
 public:
  Aggregation(const CostRows& costs, const FeaturePlanes& own, std::span<const WarpedPartner> partners,
              const Labels& labels)
      : costs_(costs),
        own_(own),
        partners_(partners),
        size_(costs.cells()),
        labels_(labels),
        from_above_(size_, labels.count),
        totals_(labels.count, size_.width),
        winners_(unchosen(size_)),
        parts_(size_),
        beside_(2, size_.width) {
    for (const WarpedPartner& partner : partners) {
      const cv::Rect cells({}, size_);
      const cv::Rect reach = (cells + partner.shift_of(0)) | (cells + partner.shift_of(costs.labels() - 1));
      partners_winners_.push_back({unchosen(reach.size()), -reach.tl()});
    }
  }

  void sweep_down() {
    std::array<Paths, 2> paths = both_diagonals();
    for (int row = 0; row < size_.height; ++row) {
      for (Paths& path : paths) path.start_row(own_, row, std::max(row - 1, 0));
      for (int label = 0; label < labels_.count; ++label)
        extend_down(paths[0].step_for(label), paths[1].step_for(label), costs_.at(row, label), size_.width,
                    from_above_.at(row, label));
    }
  }

  void sweep_up_and_choose() {
    std::array<Paths, 2> paths = both_diagonals();
    for (int row = size_.height - 1; row >= 0; --row) {
      for (Paths& path : paths) path.start_row(own_, row, std::min(row + 1, size_.height - 1));
      for (int label = 0; label < labels_.count; ++label) {
        extend_up(paths[0].step_for(label), paths[1].step_for(label), costs_.at(row, label),
                  from_above_.at(row, label), label, size_.width, totals_[label], winners_[row]);
      }
      choose_for_partners(row);
      interpolate(row);
    }
  }

  [[nodiscard]] Labelling result() const {
    cv::Mat1b is_consistent(size_, std::uint8_t{0});
    for (std::size_t partner = 0; partner < partners_.size(); ++partner)
      mark_consistent(partner, is_consistent);
    return {parts_, is_consistent};
  }

 private:
  static cv::Mat1w unchosen(cv::Size size) {
    cv::Mat1w winners(size);
    std::fill_n(winners[0], winners.total(), std::numeric_limits<Total>::max());
    return winners;
  }

  [[nodiscard]] std::array<Paths, 2> both_diagonals() const {
    return {Paths(size_.width, labels_.count, -1), Paths(size_.width, labels_.count, 1)};
  }

  void mark_consistent(std::size_t partner, cv::Mat1b& is_consistent) const {
    const auto& [winners, corner] = partners_winners_[partner];
    std::array<int, Labels::most> shifts{};
    for (int label = 0; label < labels_.count; ++label)
      shifts[static_cast<std::size_t>(label)] = partners_[partner].shift_of(label).dot({1, winners.cols});
    const int tolerance = labels_.per_cell;
    for (int row = 0; row < size_.height; ++row) {
      if (!partners_[partner].sees_row(row)) continue;
      const Total* ours = winners_[row];
      const Total* theirs = &winners(corner + cv::Point(0, row));
      const std::uint8_t* is_seen = partners_[partner].is_seen[row];
      std::uint8_t* __restrict out = is_consistent[row];
      for (int x = 0, width = size_.width; x < width; ++x) {
        const int label = ours[x] % Labels::most;
        const int apart =
            std::abs(theirs[x + shifts[static_cast<std::size_t>(label)]] % Labels::most - label);
        out[x] = static_cast<std::uint8_t>(out[x] | (is_seen[x] & -static_cast<int>(apart <= tolerance)));
      }
    }
  }

  void choose_for_partners(int row) {
    const int width = size_.width;
    const Total* const totals = totals_[0];
    for (std::size_t i = 0; i < partners_.size(); ++i) {
      if (!partners_[i].sees_row(row)) continue;
      auto& [winners, corner] = partners_winners_[i];
      for (int label = 0; label < labels_.count; ++label)
        keep_least(totals + label * width, width,
                   &winners(corner + partners_[i].shift_of(label) + cv::Point(0, row)));
    }
  }

  /// Finds each winner to a fraction of a label, from the totals on either side.
  void interpolate(int row) {
    const int width = size_.width;
    const int last = labels_.count - 1;
    const Total* winners = winners_[row];
    const Total* totals = totals_[0];
    int* __restrict below = beside_[0];
    int* __restrict above = beside_[1];
    for (int x = 0; x < width; ++x) {
      const int label = winners[x] % Labels::most;
      below[x] = totals[std::abs(label - 1) * width + x];
      above[x] = totals[(last - std::abs(last - label - 1)) * width + x];
    }
    std::uint8_t* __restrict parts = parts_[row];
    for (int x = 0; x < width; ++x) {
      const int best = winners[x] / Labels::most;
      const int down = below[x] / Labels::most - best;
      const int up = above[x] / Labels::most - best;
      const float fraction =
          static_cast<float>(down - up) / static_cast<float>(2 * std::max(std::max(down, up), 1));
      parts[x] = static_cast<std::uint8_t>(
          rounded_half_up((static_cast<float>(winners[x] % Labels::most) + fraction) * parts_a_label));
    }
  }

  /// The best label for each of a partner's cells.
  struct PartnersWinners {
    cv::Mat1w winners;
    cv::Point corner;  ///< Where the own cells start, if they are not shifted.
  };

  const CostRows& costs_;
  const FeaturePlanes& own_;
  std::span<const WarpedPartner> partners_;
  cv::Size size_;
  Labels labels_;
  CostRows from_above_;  ///< The mean of the two paths from above.
  cv::Mat1w totals_;     ///< For one row, by label.
  cv::Mat1w winners_;
  std::vector<PartnersWinners> partners_winners_;
  cv::Mat1b parts_;
  cv::Mat1i beside_;  ///< For one row, the totals of the labels below and above each winner.
};

}  // namespace

Labelling match_semi_globally(const CostRows& costs, const FeaturePlanes& own,
                              std::span<const WarpedPartner> partners, const Labels& labels) {
  Aggregation aggregation(costs, own, partners, labels);
  with_wide_vectors([&] {
    aggregation.sweep_down();
    aggregation.sweep_up_and_choose();
  });
  return aggregation.result();
}

}  // namespace tilewright
