#include "topo/draw/contours.hpp"

#include "world/terrain/isolines.hpp"

namespace tilewright {
namespace {

/// Contours are traced between the centres of every second pixel.
constexpr int node_spacing = 2;
/// A shorter contour is a speck, in pixels.
constexpr int shortest_contour = 14;
/// Dashes start afresh on the lines of a grid of this many pixels. No tile sees a whole contour, so they
/// cannot be counted from its start.
constexpr int dash_grid = 32;
/// Contours are traced this far below their height. Level ground at exactly that height would otherwise be
/// covered with the contours of rounding errors.
constexpr double trace_below = 0.002;

bool is_on_dash_grid(SheetPoint point) {
  return std::fmod(point.x - 0.5, dash_grid) == 0 || std::fmod(point.y - 0.5, dash_grid) == 0;
}

std::vector<SheetPath> cut_at_dash_grid(SheetPath path) {
  std::vector<SheetPoint>& points = path.points;
  if (path.is_closed) {
    std::rotate(points.begin(), std::ranges::find_if(points, is_on_dash_grid), points.end());
    points.push_back(points.front());
  }
  std::vector<SheetPath> pieces{{{points.front()}}};
  for (std::size_t i = 1; i < points.size(); ++i) {
    pieces.back().points.push_back(points[i]);
    if (i + 1 < points.size() && is_on_dash_grid(points[i])) pieces.push_back({{points[i]}});
  }
  return pieces;
}

/// Stretches the dashes to fit each piece, which starts and ends in the middle of one.
void draw_dashed_contour(Canvas& canvas, const SheetPath& path, const Pen& pen) {
  for (SheetPath& piece : cut_at_dash_grid(path)) {
    const double repeats = piece.length() / pen.period();
    Pen fitted = pen;
    if (repeats >= 0.5) {
      for (double& length : fitted.dash) length *= repeats / std::round(repeats);
    }
    piece.start = fitted.dash.front() / 2;
    canvas.stroke({&piece, 1}, fitted);
  }
}

std::vector<double> multiples_between(double interval, double lowest, double highest) {
  std::vector<double> heights;
  for (auto step = static_cast<int>(std::ceil(lowest / interval)); step * interval <= highest; ++step)
    heights.push_back(step * interval);
  return heights;
}

/// The height between index contours.
Metres index_interval(Metres interval) {
  // Four steps of 25 m make a rounder number than five.
  const bool is_quarter =
      interval.value == 0.25 || interval.value == 2.5 || interval.value == 25 || interval.value == 250;
  return interval * (is_quarter ? 4 : 5);
}

}  // namespace

ContourSet::ContourSet(std::vector<double> heights, double steepest)
    : heights_(std::move(heights)), steepest_(static_cast<float>(steepest * node_spacing)) {
  levels_.reserve(heights_.size());
  for (const double height : heights_) levels_.push_back(static_cast<float>(height - trace_below));
}

std::vector<Contour> ContourSet::trace(const HeightField& field, PixelRect window) const {
  const auto first = std::ranges::upper_bound(levels_, field.lowest);
  const auto last = std::ranges::upper_bound(levels_, field.highest);
  if (first >= last) return {};
  const PixelRect inner = snapped_out(grown(window, 1 - node_spacing), node_spacing);
  const PixelRect nodes{inner.left / node_spacing, inner.top / node_spacing, inner.width / node_spacing,
                        inner.height / node_spacing};
  const auto read_row = [&](int row, std::span<float> values) {
    const float* heights = field.at(inner.left, row * node_spacing);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = heights[i * node_spacing];
  };
  std::vector<Contour> contours;
  for (const Isoline& line : trace_isolines(nodes, read_row, {first, last}, steepest_)) {
    SheetPath path{{}, line.is_closed};
    path.points.reserve(line.points.size());
    for (const auto [column, row] : line.points)
      path.points.push_back({column * node_spacing + 0.5, row * node_spacing + 0.5});
    if (path.length() < shortest_contour) continue;
    const auto number =
        static_cast<std::size_t>(std::ranges::lower_bound(levels_, line.level) - levels_.begin());
    contours.push_back({{heights_[number]}, std::move(path)});
  }
  return contours;
}

ContourPlan::ContourPlan(const TerrainSummary& summary, Metres interval) {
  constexpr double closest_lines = 1.6;  // In pixels.
  const double sea = summary.sea_level.value;
  const double heavy = index_interval(interval).value;
  // The lowest land contour keeps clear of the coast.
  const double lowest =
      summary.sea_bed == SeaBed::none ? summary.lowest.value + 2 * trace_below : sea + interval.value / 4;
  std::vector<double> light = multiples_between(interval.value, lowest, summary.highest.value);
  std::erase_if(light,
                [&](double height) { return std::abs(std::remainder(height, heavy)) < interval.value / 2; });
  plain = ContourSet(light, interval.value / closest_lines);
  index = ContourSet(multiples_between(heavy, lowest, summary.highest.value), heavy / closest_lines);
  if (summary.sea_bed != SeaBed::none) coast = ContourSet({sea});
  if (summary.sea_bed == SeaBed::measured) {
    std::vector<double> below{sea - 20, sea - 10, sea - 5};
    std::erase_if(below, [&](double height) { return sea - height < std::min(interval.value, 20.0); });
    depths = ContourSet(below);
  }
}

int contour_margin(const Symbols& symbols) {
  const bool is_dashed = !symbols.contour.dash.empty() || !symbols.index_contour.dash.empty();
  const double widest = std::max(symbols.contour.width, symbols.index_contour.width);
  // A contour that leaves the field is cut short, and must still be too long for a speck if it shows.
  return (is_dashed ? dash_grid : shortest_contour) + 2 * node_spacing +
         static_cast<int>(std::ceil(widest / 2));
}

void draw_contours(Canvas& canvas, const HeightField& field, const ContourPlan& plan,
                   const Symbols& symbols) {
  const auto draw = [&](const ContourSet& set, const Pen& pen) {
    if (!pen.draws()) return;
    std::vector<SheetPath> solid;
    for (Contour& contour : set.trace(field, grown(canvas.window(), contour_margin(symbols)))) {
      if (pen.dash.empty()) {
        solid.push_back(std::move(contour.path));
      } else {
        draw_dashed_contour(canvas, contour.path, pen);
      }
    }
    canvas.stroke(solid, pen);
  };
  draw(plan.depths, symbols.depth_contour);
  draw(plan.plain, symbols.contour);
  draw(plan.index, symbols.index_contour);
  draw(plan.coast, symbols.coast);
}

}  // namespace tilewright
