#include "crop/camera_grid.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

using GapCounts = std::map<std::int64_t, std::size_t>;
using Axis = std::int64_t CameraPosition::*;

CameraPosition phase_of(CameraPosition camera, std::int64_t step) {
  return {(camera.x % step + step) % step, (camera.z % step + step) % step};
}

/// Counts the gaps between neighbours within each line of cameras. Without `across`, all form one line.
GapCounts gaps_along(std::span<const CameraPosition> cameras, Axis along, Axis across) {
  std::set<std::pair<std::int64_t, std::int64_t>> lines;
  for (const CameraPosition& camera : cameras)
    lines.emplace(across != nullptr ? camera.*across : 0, camera.*along);
  GapCounts gaps;
  const std::pair<std::int64_t, std::int64_t>* before = nullptr;
  for (const auto& place : lines) {
    if (before != nullptr && before->first == place.first &&
        place.second - before->second <= limits::coordinate) {
      ++gaps[place.second - before->second];
    }
    before = &place;
  }
  return gaps;
}

void require_square_cells(const GapCounts& along_x, const GapCounts& along_z) {
  if (along_x.empty() || along_z.empty()) return;
  const std::int64_t x = commonest(along_x);
  const std::int64_t z = commonest(along_z);
  if (x % z != 0 && z % x != 0 && !along_x.contains(z) && !along_z.contains(x)) {
    throw FormatError(fmt::format("the cameras are {} m apart along x but {} m apart along z", x, z));
  }
}

}  // namespace

bool CameraGrid::holds(CameraPosition camera) const { return phase_of(camera, step) == phase; }

TileIndex CameraGrid::tile_of(CameraPosition camera) const {
  const auto index = [this](std::int64_t from_phase) {
    const std::int64_t steps = from_phase / step;
    return saturated_index(static_cast<double>(steps));
  };
  return {index(camera.x - phase.x), index(camera.z - phase.z)};
}

CameraPosition CameraGrid::camera_of(TileIndex tile) const {
  return {phase.x + tile.x * step, phase.z + tile.z * step};
}

WorldPoint CameraGrid::origin() const {
  return {Metres{static_cast<double>(phase.x)} - step_metres() / 2.0,
          Metres{static_cast<double>(phase.z)} - step_metres() / 2.0};
}

std::optional<std::int64_t> commonest_gap(std::span<const CameraPosition> cameras) {
  GapCounts gaps = gaps_along(cameras, &CameraPosition::x, &CameraPosition::z);
  GapCounts along_z = gaps_along(cameras, &CameraPosition::z, &CameraPosition::x);
  require_square_cells(gaps, along_z);
  if (gaps.empty() && along_z.empty()) {
    gaps = gaps_along(cameras, &CameraPosition::x, nullptr);
    along_z = gaps_along(cameras, &CameraPosition::z, nullptr);
  }
  for (const auto& [gap, count] : along_z) gaps[gap] += count;
  if (gaps.empty()) return std::nullopt;
  return commonest(gaps);
}

CameraGrid fit_grid(std::span<const CameraPosition> cameras, std::int64_t step) {
  std::map<CameraPosition, std::size_t> phases{{CameraPosition{}, 0}};
  for (const CameraPosition camera : cameras) ++phases[phase_of(camera, step)];
  return {step, commonest(phases)};
}

std::int64_t whole_step(Metres step) {
  if (std::round(step.value) != step.value)
    throw UsageError("--step must be whole metres for screenshots, as their names are");
  return std::llround(step.value);
}

}  // namespace tilewright
