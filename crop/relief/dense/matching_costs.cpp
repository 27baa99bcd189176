#include "crop/relief/dense/matching_costs.hpp"

#include <opencv2/imgproc.hpp>

#include "core/wide_vectors.hpp"
#include "crop/relief/dense/linear_sampler.hpp"

namespace tilewright {
namespace {

using Cost = std::uint8_t;

/// The most that each kind of difference counts, so that a cell which shows something else cannot outweigh
/// its window.
constexpr Cost colour_cap = 48;
constexpr Cost detail_cap = CostRows::most - colour_cap;
/// A partner counts as seeing a cell if it does at this many labels above the ground.
constexpr int labels_in_sight = 3;

Cost distance_up_to(Cost a, Cost b, Cost cap) { return std::min(distance_between(a, b), cap); }

Cost mean_of(Cost a, Cost b) { return static_cast<Cost>((a + b + 1) >> 1); }

void compare_row(std::array<const Cost*, 4> own, std::array<const Cost*, 4> partner, int count,
                 Cost* __restrict costs) {
  for (int x = 0; x < count; ++x) {
    const auto colour = static_cast<Cost>(distance_up_to(own[0][x], partner[0][x], colour_cap) +
                                          distance_up_to(own[1][x], partner[1][x], colour_cap) +
                                          distance_up_to(own[2][x], partner[2][x], colour_cap));
    costs[x] = static_cast<Cost>(std::min(colour, colour_cap) +
                                 distance_up_to(own[3][x], partner[3][x], detail_cap));
  }
}

/// Weights three costs by 1, 2 and 1.
Cost blend(Cost before, Cost middle, Cost after) { return mean_of(mean_of(before, after), middle); }

void blend_along(const Cost* costs, int count, Cost* __restrict blended) {
  for (int x = 0; x < count; ++x) blended[x] = blend(costs[x - 1], costs[x], costs[x + 1]);
}

/// One partner's costs for three rows of cells at a time, from the top down.
class CostWindow {
 public:
  CostWindow(const FeaturePlanes& own, const WarpedPartner& partner, int labels)
      : own_(own), partner_(partner), rows_({own[0].cols, 3}, labels), raw_(1, own[0].cols + 2) {}

  /// Returns false, and does no work, if the partner sees nothing of the row.
  bool move_to(int row) {
    if (!partner_.sees_row(row)) return false;
    for (int next = std::max(last_ + 1, row - 1); next <= std::min(row + 1, own_[0].rows - 1); last_ = next++)
      compare(next);
    row_ = row;
    return true;
  }

  [[nodiscard]] const Cost* seen() const { return partner_.is_seen[row_]; }

  /// The row's costs, which are 0 where the partner does not see the cell.
  void costs_at(int label, Cost* __restrict costs) const {
    const Cost* above = rows_.at(std::max(row_ - 1, 0) % 3, label);
    const Cost* middle = rows_.at(row_ % 3, label);
    const Cost* below = rows_.at(std::min(row_ + 1, own_[0].rows - 1) % 3, label);
    const Cost* is_seen = seen();
    for (int x = 0, count = width(); x < count; ++x)
      costs[x] = blend(above[x], middle[x], below[x]) & is_seen[x];
  }

 private:
  [[nodiscard]] int width() const { return own_[0].cols; }

  void compare(int row) {
    Cost* const raw = raw_[0] + 1;
    for (int label = 0; label < rows_.labels(); ++label) {
      compare_row({own_[0][row], own_[1][row], own_[2][row], own_[3][row]}, partner_.row(row, label), width(),
                  raw);
      raw[-1] = raw[0];
      raw[width()] = raw[width() - 1];
      blend_along(raw, width(), rows_.at(row % 3, label));
    }
  }

  const FeaturePlanes& own_;
  const WarpedPartner& partner_;
  CostRows rows_;
  cv::Mat1b raw_;
  int row_ = 0;
  int last_ = -1;
};

/// Adds a partner's costs where it sees the cell. Either partner may be looking at an obstacle instead, so
/// the better of two counts three times as much as the worse.
void add_partner(const Cost* more, const Cost* is_seen, const Cost* was_seen, int count,
                 Cost* __restrict costs) {
  for (int x = 0; x < count; ++x) {
    const Cost both = mean_of(mean_of(costs[x], more[x]), std::min(costs[x], more[x]));
    const auto seen = static_cast<Cost>((both & was_seen[x]) | (more[x] & ~was_seen[x]));
    costs[x] = static_cast<Cost>((seen & is_seen[x]) | (costs[x] & ~is_seen[x]));
  }
}

void fill_costs(const FeaturePlanes& own, std::span<const WarpedPartner> partners, const Labels& labels,
                CostRows& costs) {
  const int width = own[0].cols;
  std::vector<CostWindow> windows;
  for (const WarpedPartner& partner : partners) windows.emplace_back(own, partner, labels.count);
  std::vector<Cost> more(static_cast<std::size_t>(width));
  std::vector<Cost> was_seen(more.size());
  for (int row = 0; row < own[0].rows; ++row) {
    bool is_first = true;
    for (CostWindow& window : windows) {
      if (!window.move_to(row)) continue;
      if (is_first) std::ranges::fill(was_seen, 0);
      for (int label = 0; label < labels.count; ++label) {
        if (is_first) {
          window.costs_at(label, costs.at(row, label));
        } else {
          window.costs_at(label, more.data());
          add_partner(more.data(), window.seen(), was_seen.data(), width, costs.at(row, label));
        }
      }
      std::transform(was_seen.begin(), was_seen.end(), window.seen(), was_seen.begin(), std::bit_or<Cost>());
      is_first = false;
    }
    if (is_first) std::fill_n(costs.at(row, 0), width * labels.count, 0);
  }
}

/// Where the partner's cells show the ground at each of `cells`, as a matrix of columns and one of rows.
std::array<cv::Mat1f, 2> places_in_partner(const StereoPair& pair, const Lattice& partner,
                                           const cv::Mat1f& ground, const Lattice& cells) {
  std::array<cv::Mat1f, 2> places{cv::Mat1f(cells.size), cv::Mat1f(cells.size)};
  const cv::Point2f first = cells.first / cells.spacing;
  const cv::Point2f baseline = cv::Point2d(pair.steps) * pair.pitch.value / cells.spacing;
  const cv::Point2f corner = partner.first / cells.spacing;
  const auto rise = static_cast<float>(pair.rise);
  for (int row = 0; row < ground.rows; ++row) {
    const float* inverse_depth = ground[row];
    float* __restrict x = places[0][row];
    float* __restrict y = places[1][row];
    for (int column = 0, columns = ground.cols; column < columns; ++column) {
      const float scale = 1 / (1 + rise * inverse_depth[column]);
      x[column] =
          (first.x + static_cast<float>(column) - baseline.x * inverse_depth[column]) * scale - corner.x;
      y[column] = (first.y + static_cast<float>(row) - baseline.y * inverse_depth[column]) * scale - corner.y;
    }
  }
  return places;
}

void shift_colours(const ColourShift& shift, const Lattice& cells, FeaturePlanes& planes) {
  const auto per_cell = static_cast<float>(shift.per_pixel.x * cells.spacing);
  const float gain = 1 + shift.per_unit;
  for (int channel = 0; channel < Image::rgb; ++channel) {
    for (int row = 0; row < cells.size.height; ++row) {
      const float first = shift.at(cells.place_of(row, 0), channel, 0) + 0.5F;
      Cost* colours = planes.at(static_cast<std::size_t>(channel))[row];
      for (int x = 0, count = cells.size.width; x < count; ++x) {
        const auto shifted = static_cast<int>(colours[x] * gain + first + per_cell * static_cast<float>(x));
        colours[x] = static_cast<Cost>(std::clamp(shifted, 0, 255));
      }
    }
  }
}

}  // namespace

FeaturePlanes planes_of(const cv::Mat4b& cells) {
  std::array<cv::Mat, 4> planes;
  cv::split(cells, planes.data());
  return {planes[0], planes[1], planes[2], planes[3]};
}

WarpedPartner::WarpedPartner(const StereoPair& pair, const ShotFeatures& partner, const ScalarField& ground,
                             const Lattice& cells, const Labels& labels)
    : pair_(pair), cells_(cells), labels_(labels) {
  for (int label = 0; label < labels.count; ++label) {
    const int whole = cvFloor(1.0 * (label - labels.of_ground) / labels.per_cell);
    shifts_.push_back(
        {static_cast<std::size_t>(label - labels.of_ground - whole * labels.per_cell), -pair.steps * whole});
  }
  const cv::Rect own({}, cells.size);
  const cv::Rect reach =
      (own + shift_of(0) + 2 * pair.steps) | (own + shift_of(labels.count - 1) - 2 * pair.steps);
  const Lattice wide = cells.cut(reach);
  corner_ = -reach.tl();
  ground_ = ground.sampled_on(wide);
  std::array<cv::Mat1f, 2> places;
  with_wide_vectors([&] { places = places_in_partner(pair, partner.lattice, ground_, wide); });

  const cv::Rect low =
      own + corner_ + shift_of(std::min(labels.of_ground + labels_in_sight, labels.count - 1));
  const cv::Size size = partner.lattice.size;
  is_seen = (places[0](low) >= 0) & (places[0](low) <= size.width - 1) & (places[1](low) >= 0) &
            (places[1](low) <= size.height - 1);
  seen_part_ = cv::boundingRect(is_seen);
  if (seen_part_.empty()) return;

  // A partner to the north or south of a sparse capture sees few rows, and only those are warped.
  const int spare_rows = reach.height - own.height + 1;
  const cv::Range rows(std::max(seen_part_.y - 1, 0), std::min(seen_part_.br().y + spare_rows, reach.height));
  first_row_ = rows.start;
  const Lattice band = wide.cut({0, rows.start, reach.width, rows.size()});
  for (cv::Mat1f& axis : places) axis = axis.rowRange(rows);
  const cv::Point2d per_phase = -cv::Point2d(pair.steps) / labels.per_cell;
  for (int phase = 0; phase < labels.per_cell; ++phase) {
    if (phase > 0) places[per_phase.x != 0 ? 0 : 1] += per_phase.x + per_phase.y;
    phases_.push_back(planes_of(sample_linear(partner.cells, places[0], places[1])));
    with_wide_vectors([&] { shift_colours(pair.colours, band, phases_.back()); });
  }
}

std::array<const std::uint8_t*, 4> WarpedPartner::row(int row, int label) const {
  const auto& [phase, cells] = shifts_[static_cast<std::size_t>(label)];
  const FeaturePlanes& planes = phases_[phase];
  const cv::Point start = corner_ + cells + cv::Point(0, row - first_row_);
  return {&planes[0](start), &planes[1](start), &planes[2](start), &planes[3](start)};
}

void WarpedPartner::triangulate(const cv::Mat1f& labels, bool every_cell, cv::Mat1f& inverse_depths) const {
  const bool is_across = pair_.steps.x != 0;
  const auto steps = static_cast<float>(pair_.steps.x + pair_.steps.y);
  const float per_label = -steps / static_cast<float>(labels_.per_cell);
  const auto baseline = static_cast<float>(steps * pair_.pitch.value / cells_.spacing);
  const auto rise = static_cast<float>(pair_.rise);
  const auto ground_label = static_cast<float>(labels_.of_ground);
  // The ground's slope is taken over the shift of a tall tree.
  const cv::Point tall = shift_of((labels_.of_ground + labels_.count) / 2);
  const int stride = tall.dot({1, ground_.cols});
  const float per_shift = tall == cv::Point() ? 0 : 1 / static_cast<float>(tall.x + tall.y);
  const std::uint8_t always = every_cell ? 255 : 0;
  with_wide_vectors(
      [=, this, &labels, &inverse_depths, width = labels.cols, per_column = is_across ? 1.0F : 0.0F] {
        for (int row = 0; row < labels.rows; ++row) {
          if (!every_cell && !sees_row(row)) continue;
          const cv::Point2f first = cells_.place_of(row, 0) / cells_.spacing;
          const float start = is_across ? first.x : first.y;
          const float* label = labels[row];
          const float* ground = &ground_(corner_.y + row, corner_.x);
          const std::uint8_t* seen = is_seen[row];
          float* __restrict out = inverse_depths[row];
          for (int x = 0; x < width; ++x) {
            // The partner was warped through the ground at the shifted cell, which on a slope is not this
            // cell's.
            const float shift = (label[x] - ground_label) * per_label;
            const float under = ground[x] + (ground[x + stride] - ground[x]) * shift * per_shift;
            const float own = start + per_column * static_cast<float>(x);
            const float theirs = (own + shift - baseline * under) / (1 + rise * under);
            const float inverse_depth = (own - theirs) / (baseline + rise * theirs);
            const float before = out[x];
            out[x] = (seen[x] | always) != 0 ? inverse_depth : before;
          }
        }
      });
}

CostRows matching_costs(const FeaturePlanes& own, std::span<const WarpedPartner> partners,
                        const Labels& labels) {
  CostRows costs(own[0].size(), labels.count);
  with_wide_vectors([&] { fill_costs(own, partners, labels, costs); });
  return costs;
}

}  // namespace tilewright
