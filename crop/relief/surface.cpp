#include "crop/relief/surface.hpp"

#include <opencv2/imgproc.hpp>

#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

/// The longest stretch of hidden ground, in points of the lattice. A tower of 30 m hides about 12.
constexpr int longest_hidden = 32;
/// A step that moves a next-door partner's view by this many cells is the edge of a roof or a crown.
constexpr double least_step_cells = 2.5;

/// Solves d = field(place_of(point, d)) at each point, by iterating from the point before.
template <typename PlaceOf>
ScalarField fixed_points(const ScalarField& field, const Lattice& points, PlaceOf place_of) {
  constexpr int rounds = 3;
  constexpr int rounds_for_first = 12;
  constexpr float damping = 0.8F;  // Whole steps would oscillate on a cliff.
  cv::Mat1f values(points.size);
  for (int row = 0; row < values.rows; ++row) {
    float value = 1;
    for (int column = 0; column < values.cols; ++column) {
      for (int round = 0; round < (column == 0 ? rounds_for_first : rounds); ++round)
        value = mix(value, field.at(place_of(points.place_of(row, column), value)), damping);
      values(row, column) = value;
    }
  }
  return {values, points.first, points.spacing};
}

/// The cells beside something higher. They still have some of its colour, and would leave a ghost of a roof's
/// edge on the ground.
cv::Mat1b fringe_of(const ScalarField& in_shot, Pixels pitch) {
  cv::Mat around;
  cv::dilate(in_shot.values, around, cv::Mat());
  return cv::Mat(around - in_shot.values > least_step_cells * in_shot.spacing / pitch.value);
}

/// Moves each cell to where it stands, and keeps the highest at each point. Where none lands, the value is 0.
void splat(const DepthMap& depths, Pixels pitch, const Lattice& points, Surface& surface) {
  const Lattice cells = depths.inverse_depths.lattice();
  const cv::Mat1b is_fringe = fringe_of(depths.inverse_depths, pitch);
  // There is a border of one point, so that rounding towards zero is rounding down. Its last point takes all
  // the cells that land nowhere.
  cv::Mat1f landed(points.size + cv::Size(2, 2), 0.0F);
  cv::Mat1b is_measured(landed.size(), std::uint8_t{0});
  const cv::Point2f corner = points.first / points.spacing - cv::Point2d(1, 1);
  const double to_points = 1 / (pitch.value * points.spacing);
  std::vector<int> targets(static_cast<std::size_t>(cells.size.width));
  with_wide_vectors([&, corner, size = landed.size(), count = cells.size.width,
                     spacing = static_cast<float>(cells.spacing * to_points)] {
    int* __restrict target = targets.data();
    float* const highest = landed[0];
    std::uint8_t* const measured = is_measured[0];
    for (int row = 0; row < cells.size.height; ++row) {
      const float* inverse_depths = depths.inverse_depths.values[row];
      const std::uint8_t* fringe = is_fringe[row];
      const cv::Point2f first = cells.place_of(row, 0) * to_points;
      for (int i = 0; i < count; ++i) {
        const auto x =
            static_cast<int>((first.x + spacing * static_cast<float>(i)) / inverse_depths[i] - corner.x);
        const auto y = static_cast<int>(first.y / inverse_depths[i] - corner.y);
        const bool lands = (x >= 0) & (y >= 0) & (x < size.width) & (y < size.height) & (fringe[i] == 0);
        target[i] = lands ? y * size.width + x : size.area() - 1;
      }
      const std::uint8_t* own = depths.is_measured[row];
      for (int i = 0; i < count; ++i) {
        highest[target[i]] = std::max(highest[target[i]], inverse_depths[i]);
        measured[target[i]] = own[i];
      }
    }
  });
  // A cell lands between four points, and covers them all.
  const cv::Mat1b four(2, 2, std::uint8_t{1});
  cv::dilate(landed, landed, four, {0, 0});
  cv::dilate(is_measured, is_measured, four, {0, 0});
  surface.inverse_depths = {landed({{}, points.size}), points.first, points.spacing};
  surface.is_measured = is_measured({{}, points.size});
}

}  // namespace

Surface Surface::bare(const ScalarField& ground, const Lattice& points, bool is_known) {
  const cv::Mat1b nowhere(points.size, std::uint8_t{0});
  return {{ground.sampled_on(points), points.first, points.spacing}, ground, nowhere, nowhere, is_known};
}

bool Surface::is_visible(cv::Point point, cv::Point steps, double rise, double highest, int spare) const {
  const cv::Point2d to_camera = inverse_depths.index_of(steps) - cv::Point2d(point);
  const double length = std::max({std::abs(to_camera.x), std::abs(to_camera.y), 1.0});
  const double depth = 1 / inverse_depths.values(point);
  const cv::Rect inside({spare, spare}, is_hidden.size() - cv::Size(spare, spare) * 2);
  // The first point on the way is skipped, since whatever hides this one from the own camera is beside it.
  for (int taken = 2; taken <= longest_hidden; ++taken) {
    const double ray_depth = depth - (depth + rise) * taken / length;
    const cv::Point under(cv::Point2d(point) + to_camera * (taken / length));
    if (ray_depth * highest < 1 || !inside.contains(under)) break;
    const auto is_blocked_at = [&](int x, int y) {
      return ray_depth * inverse_depths.values(under + cv::Point(x, y)) > 1;
    };
    if (is_blocked_at(0, 0) || (spare > 0 && (is_blocked_at(spare, spare) || is_blocked_at(-spare, spare) ||
                                              is_blocked_at(spare, -spare) || is_blocked_at(-spare, -spare))))
      return false;
  }
  return true;
}

std::optional<cv::Point> Surface::visible_beyond(cv::Point point) const {
  const cv::Point2d away = cv::Point2d(point) - inverse_depths.index_of({});
  const cv::Point2d stride = away / std::max({std::abs(away.x), std::abs(away.y), 1.0});
  for (int taken = 1; taken <= longest_hidden; ++taken) {
    const cv::Point next(cv::Point2d(point) + stride * taken);
    if (!next.inside({{}, is_hidden.size()})) break;
    if (is_hidden(next) == 0) return next;
  }
  return std::nullopt;
}

Surface surface_from(const DepthMap& depths, const ScalarField& ground, const Lattice& points, Pixels pitch) {
  Surface surface{.ground = ground};
  splat(depths, pitch, points, surface);
  cv::Mat1f& values = surface.inverse_depths.values;
  surface.is_hidden = values == 0;
  std::vector<cv::Point> hidden;
  cv::findNonZero(surface.is_hidden, hidden);
  for (const cv::Point point : hidden) {
    const std::optional<cv::Point> beyond = surface.visible_beyond(point);
    values(point) = beyond ? values(*beyond) : ground.at(points.place_of(point.y, point.x));
  }
  return surface;
}

ScalarField on_the_ground(const ScalarField& in_shot, const Lattice& points, Pixels pitch) {
  return fixed_points(in_shot, points, [&](PitchPoint place, double inverse_depth) {
    return place * (pitch.value * inverse_depth);
  });
}

ScalarField in_the_shot(const ScalarField& on_ground, const Lattice& points, Pixels pitch) {
  return fixed_points(on_ground, points, [&](ShotPoint place, double inverse_depth) {
    return place / (pitch.value * inverse_depth);
  });
}

}  // namespace tilewright
