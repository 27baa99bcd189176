#include "capture/planning.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "capture/spacing.hpp"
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
constexpr double masters_with_parents = 4.0 / 3;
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

/// The share of some ground that is above the sea, or not known to be under it.
double land_share(const WorldRect& ground, const Heights& heights, Metres sea_level) {
  const int samples = static_cast<int>(
      std::clamp(std::ceil((ground.north - ground.south) / std::min(heights.cell_x, heights.cell_z)), 2.0,
                 most_land_samples));
  int land = 0;
  for (int i = 0; i < samples * samples; ++i) {
    const auto along = [&](Metres from, Metres to, int sample) {
      return from + (to - from) * ((sample + 0.5) / samples);
    };
    const std::optional<Metres> height = heights.at(
        {along(ground.west, ground.east, i % samples), along(ground.south, ground.north, i / samples)});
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
    if (land_share(grid.ground_of({cell, cell}), heights, sea_level) == 0) continue;
    for (const TileIndex other : cell.block()) near_land.insert(other);
  }
  std::erase_if(cells, [&](TileIndex cell) { return !near_land.contains(cell); });
}

/// Whether some of this ground may be land that the plan was asked for.
bool has_wanted_land(const WorldRect& ground, const PlanArea& area, const ZoneArea& zones) {
  const std::optional<WorldRect> wanted = ground.overlap(area.region.value_or(ground));
  if (!wanted) return false;
  const auto& [west, south, east, north] = *wanted;
  const Metres radius{std::hypot((east - west).value, (north - south).value) / 2};
  if (!area.zones.empty() && zones.distance_to({(west + east) / 2.0, (south + north) / 2.0}) >= radius)
    return false;
  return !area.heights || land_share(*wanted, *area.heights, area.sea_level) > 0;
}

/// Lengthens each row by a cell where wanted land at its end would be seen by one camera only, unless that
/// cell is off the map. Rows need no cells north or south of them, since relief is matched along them.
void cover_rim(std::vector<TileIndex>& cells, const TileGrid& grid, const PlanArea& area, Metres rim) {
  const TileRange on_map = area.extent ? grid.tiles_over(area.extent->rect()) : TileRange::everywhere();
  const ZoneArea zones(area.zones);
  std::set<TileIndex> planned(cells.begin(), cells.end());
  for (const TileIndex cell : cells) {
    const auto [west, south, east, north] = grid.ground_of({cell, cell});
    for (const auto& [beside, strip] :
         {std::pair(cell.moved(-1, 0), WorldRect{west, south, west + rim, north}),
          std::pair(cell.moved(1, 0), WorldRect{east - rim, south, east, north})}) {
      if (!planned.contains(beside) && on_map.contains(beside) && has_wanted_land(strip, area, zones))
        planned.insert(beside);
    }
  }
  cells.assign(planned.begin(), planned.end());
}

/// The 3x3 block with the most land, and of those the one nearest the middle.
std::vector<TileIndex> trial_among(const std::vector<TileIndex>& cells, const PlanArea& area,
                                   const TileGrid& grid) {
  std::set<TileIndex> land;
  for (const TileIndex cell : cells) {
    if (!area.heights || land_share(grid.ground_of({cell, cell}), *area.heights, area.sea_level) == 1)
      land.insert(cell);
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
  if (area.is_trial) {
    cells = trial_among(cells, area, grid);
  } else if (area.covers_rim) {
    cover_rim(cells, grid, area, unseen_rim(plan));
  }

  const TileRange whole = area.is_reshoot && area.extent ? grid.tiles_over(area.extent->rect()) : range;
  plan.area =
      grid.ground_of(area.is_trial ? TileRange::around(cells) : whole.joined(TileRange::around(cells)));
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
  const double bytes_a_pixel = png_bytes_a_pixel * static_cast<double>(plan.shots.size());
  return {pitch,
          1 - pitch.value / plan.screen.width,
          1 - pitch.value / plan.screen.height,
          duration,
          static_cast<std::uint64_t>(bytes_a_pixel * static_cast<double>(plan.screen.area())),
          static_cast<std::uint64_t>(bytes_a_pixel * pitch.value * pitch.value * masters_with_parents)};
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
