#include "crop/grid/camera_grid.hpp"

#include <cmath>
#include <set>

#include "core/digest.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

using GapCounts = std::map<double, std::size_t>;
using Axis = double NamedPosition::*;

constexpr int name_decimals = 6;

int decimals_of(double number) {
  int decimals = 0;
  while (decimals < name_decimals && std::abs(rounded_to(number, decimals) - number) > 1e-7) ++decimals;
  return decimals;
}

/// How far a name may lie from its place: its last decimal may be cut, and an engine's floats are noisy.
/// Whole names on a whole step must be exact.
double tolerance_for(std::span<const NamedPosition> cameras, double step) {
  int decimals = 0;
  for (const NamedPosition camera : cameras)
    decimals = std::max({decimals, decimals_of(camera.x), decimals_of(camera.z)});
  if (decimals == 0 && decimals_of(step) == 0) return 0;
  return std::min(step / 10, std::max(1.01 * std::pow(10.0, -decimals), step / 5000));
}

/// The number with the fewest decimals within `reach` of `value`.
double roundest_near(double value, double reach) {
  for (int decimals = 0; decimals < 12; ++decimals) {
    if (std::abs(rounded_to(value, decimals) - value) <= reach) return rounded_to(value, decimals);
  }
  return value;
}

double phase_along(double coordinate, double step) {
  const double phase = rounded_to(coordinate - std::floor(coordinate / step) * step, name_decimals);
  return phase < step - 1e-6 ? phase : 0;
}

/// Counts the gaps between neighbours within each line of cameras. Without `across`, all form one line.
GapCounts gaps_along(std::span<const NamedPosition> cameras, Axis along, Axis across) {
  std::set<std::pair<double, double>> lines;
  for (const NamedPosition& camera : cameras)
    lines.emplace(across != nullptr ? rounded_to(camera.*across, 1) : 0, camera.*along);

  GapCounts gaps;
  const std::pair<double, double>* before = nullptr;
  for (const auto& place : lines) {
    if (before != nullptr && before->first == place.first &&
        place.second - before->second <= limits::coordinate)
      ++gaps[rounded_to(place.second - before->second, name_decimals)];
    before = &place;
  }
  return gaps;
}

/// Refines a gap over ever longer runs of cameras, since names with decimals give each single gap only
/// roughly.
double refined(double gap, std::span<const NamedPosition> cameras, Axis along) {
  const double tolerance = tolerance_for(cameras, gap);
  if (tolerance == 0) return gap;
  std::vector<double> places;
  for (const NamedPosition& camera : cameras) places.push_back(camera.*along);
  const double middle = median(places);
  std::ranges::sort(places, {}, [&](double place) { return std::pair(std::abs(place - middle), place); });
  double longest_run = 1;
  for (const double place : places) {
    const double distance = std::abs(place - middle);
    const double run = std::round(distance / gap);
    if (run <= longest_run || std::abs(distance - run * gap) > tolerance * (1 + run / longest_run)) continue;
    gap = distance / run;
    longest_run = run;
  }
  return roundest_near(gap, tolerance / 2 / longest_run);
}

bool has_gap_near(const GapCounts& gaps, double gap, double tolerance) {
  const auto next = gaps.lower_bound(gap - tolerance);
  return next != gaps.end() && next->first <= gap + tolerance;
}

/// The lattice's phase along one axis, from the names that lie within `tolerance` of the commonest one.
double phase_near(double phase, double step, double tolerance, std::span<const NamedPosition> cameras,
                  Axis along) {
  std::vector<double> offsets{0};
  for (const NamedPosition& camera : cameras) {
    const double offset = std::remainder(camera.*along - phase, step);
    if (std::abs(offset) <= 2 * tolerance) offsets.push_back(offset);
  }
  const double middle = phase + median(offsets);
  return std::abs(std::remainder(middle, step)) <= tolerance
             ? 0
             : phase_along(roundest_near(middle, tolerance / 2), step);
}

}  // namespace

bool CameraGrid::holds(NamedPosition camera) const {
  if (const auto name = inexact.find(tile_of(camera)); name != inexact.end()) return name->second == camera;
  constexpr double rounding = 0.6e-6;
  return std::abs(std::remainder(camera.x - phase.x, step.x)) < rounding &&
         std::abs(std::remainder(camera.z - phase.z, step.z)) < rounding;
}

TileIndex CameraGrid::tile_of(NamedPosition camera) const {
  const int row = saturated_index(std::round((camera.z - phase.z) / step.z));
  return {saturated_index(std::round((camera.x - phase.x) / step.x)),
          first_row == FirstRow::south ? row : -row};
}

NamedPosition CameraGrid::camera_of(TileIndex tile) const {
  if (const auto name = inexact.find(tile); name != inexact.end()) return name->second;
  const int row = first_row == FirstRow::south ? tile.z : -tile.z;
  const auto named = [](double number) {
    return number == std::round(number) ? number + 0.0 : rounded_to(number, name_decimals);
  };
  return {named(phase.x + tile.x * step.x), named(phase.z + row * step.z)};
}

std::array<std::int64_t, 3> CameraGrid::key() const {
  // A whole, square lattice keeps the form that version 1 of the work folder has in its recipes.
  if (step.is_square() && first_row == FirstRow::south &&
      decimals_of(step.x) + decimals_of(phase.x) + decimals_of(phase.z) == 0)
    return {std::llround(step.x), std::llround(phase.x), std::llround(phase.z)};
  return {0, 0, static_cast<std::int64_t>(key_of(step.x, step.z, phase.x, phase.z, first_row).value)};
}

std::optional<double> commonest_gap(std::span<const NamedPosition> cameras) {
  GapCounts gaps = gaps_along(cameras, &NamedPosition::x, &NamedPosition::z);
  GapCounts along_z = gaps_along(cameras, &NamedPosition::z, &NamedPosition::x);
  if (gaps.empty() && along_z.empty()) {
    gaps = gaps_along(cameras, &NamedPosition::x, nullptr);
    along_z = gaps_along(cameras, &NamedPosition::z, nullptr);
  }
  const auto length_along = [&](Axis along) {
    const auto [least, most] = std::ranges::minmax(cameras, {}, along);
    return most.*along - least.*along;
  };
  for (const auto& [gap, count] : along_z) gaps[gap] += count;
  if (gaps.empty()) return std::nullopt;
  const bool is_wide = length_along(&NamedPosition::x) >= length_along(&NamedPosition::z);
  return refined(commonest(gaps), cameras, is_wide ? &NamedPosition::x : &NamedPosition::z);
}

std::optional<PerAxis<double>> unequal_gaps(std::span<const NamedPosition> cameras) {
  const GapCounts along_x = gaps_along(cameras, &NamedPosition::x, &NamedPosition::z);
  const GapCounts along_z = gaps_along(cameras, &NamedPosition::z, &NamedPosition::x);
  if (along_x.empty() || along_z.empty()) return std::nullopt;
  const double x = commonest(along_x);
  const double z = commonest(along_z);
  const double tolerance = tolerance_for(cameras, std::min(x, z));
  // Missing pictures leave multiples of the one step, and then both axes have the shorter gap somewhere.
  if (has_gap_near(x < z ? along_z : along_x, std::min(x, z), tolerance)) return std::nullopt;
  return PerAxis<double>{refined(x, cameras, &NamedPosition::x), refined(z, cameras, &NamedPosition::z)};
}

CameraGrid fit_grid(std::span<const NamedPosition> cameras, PerAxis<double> step, FirstRow first_row,
                    std::optional<NamedPosition> phase) {
  const PerAxis<double> tolerance{tolerance_for(cameras, step.x), tolerance_for(cameras, step.z)};
  if (!phase) {
    std::map<NamedPosition, std::size_t> phases{{NamedPosition{}, 0}};
    for (const NamedPosition camera : cameras)
      ++phases[{phase_along(camera.x, step.x), phase_along(camera.z, step.z)}];
    const NamedPosition likeliest = commonest(phases);
    phase = {phase_near(likeliest.x, step.x, tolerance.x, cameras, &NamedPosition::x),
             phase_near(likeliest.z, step.z, tolerance.z, cameras, &NamedPosition::z)};
  }

  CameraGrid grid{step, *phase, first_row};
  std::set<TileIndex> taken;
  for (const NamedPosition camera : cameras) {
    if (grid.holds(camera)) taken.insert(grid.tile_of(camera));
  }
  for (const NamedPosition camera : cameras) {
    const TileIndex cell = grid.tile_of(camera);
    const NamedPosition exact = grid.camera_of(cell);
    if (std::abs(camera.x - exact.x) <= 2 * tolerance.x && std::abs(camera.z - exact.z) <= 2 * tolerance.z &&
        taken.insert(cell).second)
      grid.inexact[cell] = camera;
  }
  return grid;
}

CameraGrid counted_grid(std::span<const NamedPosition> names, FirstRow first_row, bool starts_at_zero) {
  const auto lowest = [&](Axis along) {
    const double least = std::ranges::min(names, {}, along).*along;
    return starts_at_zero ? std::min(0.0, least) : least;
  };
  const double southmost = first_row == FirstRow::south ? lowest(&NamedPosition::z)
                                                        : std::ranges::max(names, {}, &NamedPosition::z).z;
  return {{1, 1}, {lowest(&NamedPosition::x), southmost}, first_row};
}

}  // namespace tilewright
