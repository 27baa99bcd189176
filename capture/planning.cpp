#include "capture/planning.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/io/file_writer.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "core/tiles/tile_grid.hpp"
#include "world/zone_area.hpp"

namespace tilewright {
namespace {

/// The size of a screenshot's file, from the 6 MB that are reported for one of 2560x1440. Sea takes less.
constexpr double png_bytes_a_pixel = 1.65;
/// At a capture's rim, one neighbour must see all of a tile. That takes a screen of 3 pitches, and room for
/// hills.
constexpr double pitches_across_for_relief = 3.2;
/// A cell is sampled for land as finely as the heights allow, up to this many points a side.
constexpr double most_land_samples = 64;
/// Ground this little above sea level may be the sea's surface, rounded.
constexpr Metres height_rounding{0.02};

WorldRect bounds_of(const std::vector<Zone>& zones) {
  const WorldPoint first = zones.front().rings.front().front().position;
  WorldRect bounds{first.x, first.z, first.x, first.z};
  for (const Zone& zone : zones) {
    for (const Vertex& vertex : zone.rings.front())
      bounds = bounds.joined({vertex.position.x, vertex.position.z, vertex.position.x, vertex.position.z});
  }
  return bounds;
}

TileRange range_of(const PlanArea& area, const TileGrid& grid) {
  std::optional<TileRange> range;
  const auto narrow = [&](const WorldRect& rect) {
    range = grid.tiles_over(rect).overlap(range.value_or(grid.tiles_over(rect)));
  };
  if (area.extent) narrow(area.extent->rect());
  if (area.region) narrow(*area.region);
  if (!area.zones.empty()) narrow(bounds_of(area.zones));
  if (!range) throw UsageError("--map, --extent, --region or --zones must say what to capture");
  if (range->longer_side() > limits::grid_span || range->count() > limits::planned_positions) {
    throw UsageError(
        fmt::format("the plan would have {}x{} cameras, and the limit is {} a side and {} in all. Give a "
                    "larger --step or a smaller area",
                    range->columns(), range->rows(), limits::grid_span, limits::planned_positions));
  }
  return *range;
}

WorldPoint centre_of(TileIndex cell, const TileGrid& grid) {
  return {grid.step * (cell.x + 0.5), grid.step * (cell.z + 0.5)};
}

/// The share of a cell that is above the sea, or not known to be under it.
double land_share(TileIndex cell, const TileGrid& grid, const Heights& heights, Metres sea_level) {
  const int samples = static_cast<int>(
      std::clamp(std::ceil(grid.step / std::min(heights.cell_x, heights.cell_z)), 2.0, most_land_samples));
  int land = 0;
  for (int i = 0; i < samples * samples; ++i) {
    const auto along = [&](int index, int sample) { return grid.step * (index + (sample + 0.5) / samples); };
    const std::optional<Metres> height = heights.at({along(cell.x, i % samples), along(cell.z, i / samples)});
    land += static_cast<int>(!height || *height > sea_level + height_rounding);
  }
  return 1.0 * land / (samples * samples);
}

/// Drops the cells of open sea. Those next to land stay, to show the shallows and to be matched with the
/// coast.
void leave_out_sea(std::vector<TileIndex>& cells, const TileGrid& grid, const Heights& heights,
                   Metres sea_level) {
  std::set<TileIndex> near_land;
  for (const TileIndex cell : cells) {
    if (land_share(cell, grid, heights, sea_level) == 0) continue;
    for (const TileIndex other : cell.block()) near_land.insert(other);
  }
  std::erase_if(cells, [&](TileIndex cell) { return !near_land.contains(cell); });
}

/// The 3x3 block with the most land, and of those the one nearest the middle.
std::vector<TileIndex> trial_among(const std::vector<TileIndex>& cells, const PlanArea& area,
                                   const TileGrid& grid) {
  std::set<TileIndex> land;
  for (const TileIndex cell : cells) {
    if (!area.heights || land_share(cell, grid, *area.heights, area.sea_level) == 1) land.insert(cell);
  }
  const TileRange range = TileRange::around(cells);

  const TileIndex best = std::ranges::min(cells, {}, [&](TileIndex cell) {
    const double from_middle = std::hypot(2 * cell.x - range.south_west.x - range.north_east.x,
                                          2 * cell.z - range.south_west.z - range.north_east.z);
    return std::pair(
        -std::ranges::count_if(cell.block(), [&](TileIndex other) { return land.contains(other); }),
        from_middle);
  });
  return best.block();
}

}  // namespace

void check_camera(const CapturePlan& plan, Reporter& reporter) {
  const double pitch = plan.pitch().value;
  const int shorter = std::min(plan.screen.width, plan.screen.height);
  const auto step_for = [&](double most_pitch) { return std::floor(plan.step * most_pitch / pitch); };
  if (pitch > shorter) {
    throw UsageError(
        fmt::format("a screenshot shows {:.1f} m across, so a step of {} m would leave gaps. Give a --step "
                    "of at most {}, or a higher --altitude",
                    plan.step * shorter / pitch, plan.step, step_for(shorter / 2.0)));
  }
  if (pitch < limits::smallest_tile || pitch > limits::largest_tile) {
    throw UsageError(
        fmt::format("tiles would be {:.1f} px, and they can be {} to {}. Change --step or --altitude", pitch,
                    limits::smallest_tile, limits::largest_tile));
  }
  if (pitch > shorter / 2.0) {
    reporter.warn(
        fmt::format("neighbours will not see each other's centres, so on hills there may be too little "
                    "overlap to calibrate; a --step of {} avoids that",
                    step_for(shorter / 2.0)));
  }
  if (const double most = plan.screen.width / pitches_across_for_relief; pitch > most) {
    reporter.warn(
        fmt::format("there will be too little overlap for --relief auto to be exact at the capture's rim; a "
                    "--step of {} avoids that",
                    step_for(most)));
  }
}

void plan_area(CapturePlan& plan, const PlanArea& area, Waits waits, Reporter& reporter) {
  constexpr int tiny_pixels = 1'000'000;  // A TileGrid ignores slivers of half a pixel, and a plan must not.
  const TileGrid grid{plan.step_metres(), {}, tiny_pixels};
  const TileRange range = range_of(area, grid);
  std::vector<TileIndex> cells = range.tiles();
  if (!area.zones.empty()) {
    const ZoneArea zones(area.zones);
    std::erase_if(cells, [&](TileIndex cell) {
      return zones.distance_to(centre_of(cell, grid)) >= grid.step * std::sqrt(0.5);
    });
  }
  if (area.skips_sea && !area.heights)
    reporter.warn("--skip-sea needs --heights here, so the sea is planned too");
  if (area.skips_sea && area.heights) leave_out_sea(cells, grid, *area.heights, area.sea_level);
  if (cells.empty())
    throw Error(
        "there is nothing to capture",
        "Check that the region or zone lies on the map, and with --skip-sea, the heights and --sea-level");
  if (area.is_trial) cells = trial_among(cells, area, grid);

  const TileRange whole = area.is_reshoot && area.extent ? grid.tiles_over(area.extent->rect()) : range;
  plan.area = grid.ground_of(area.is_trial ? TileRange::around(cells) : whole);
  for (const TileIndex cell : cells) {
    plan.shots.push_back(
        {{std::int64_t{cell.x} * plan.step + plan.step / 2, std::int64_t{cell.z} * plan.step + plan.step / 2},
         {},
         area.is_reshoot});
  }
  put_in_order(plan, waits);
}

void put_in_order(CapturePlan& plan, Waits waits) {
  std::vector<PlannedShot>& shots = plan.shots;
  std::ranges::sort(shots, {}, &PlannedShot::position);
  for (auto column = shots.begin(); column != shots.end();) {
    const auto end = std::find_if(
        column, shots.end(), [&](const PlannedShot& shot) { return shot.position.x != column->position.x; });
    const auto distance_to = [&](const PlannedShot& shot) {
      return std::abs(shot.position.z - column[-1].position.z);
    };
    if (column != shots.begin() && distance_to(end[-1]) < distance_to(*column)) std::reverse(column, end);
    column = end;
  }
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const CameraPosition to = shots[i].position;
    const bool is_step = i > 0 && std::max(std::abs(to.x - shots[i - 1].position.x),
                                           std::abs(to.z - shots[i - 1].position.z)) <= plan.step;
    shots[i].wait = is_step ? waits.after_step : waits.after_jump;
  }
}

Forecast forecast(const CapturePlan& plan) {
  Seconds duration;
  for (const PlannedShot& shot : plan.shots)
    duration.value += std::chrono::duration<double>(shot.wait + plan.hold).count();
  const Pixels pitch = plan.pitch();
  return {pitch, 1 - pitch.value / plan.screen.width, 1 - pitch.value / plan.screen.height, duration,
          static_cast<std::uint64_t>(png_bytes_a_pixel *
                                     static_cast<double>(plan.screen.area() * plan.shots.size()))};
}

void write_plan(const std::filesystem::path& path, CapturePlan plan) {
  if (!is_plain_prefix(plan.prefix)) {
    throw UsageError(
        fmt::format("the editor's script needs a --prefix of letters, digits, - and _, and {} is not one",
                    excerpt(plan.prefix)));
  }
  plan.far_plane = std::max(plan.far_plane, plan.altitude * 2);
  write_file(path, bytes_of(to_text(plan)));
}

}  // namespace tilewright
