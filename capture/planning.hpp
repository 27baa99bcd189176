#pragma once

#include "core/reporter.hpp"
#include "core/shots/capture_plan.hpp"
#include "core/tiles/tile_index.hpp"
#include "world/terrain/heights.hpp"
#include "world/zone.hpp"

namespace tilewright {

/// The ground to capture is what all of these have in common. At least one must be given.
struct PlanArea {
  std::optional<Extent> extent;
  std::optional<WorldRect> region;
  std::vector<Zone> zones;
  std::optional<Heights> heights;  ///< They steer a trial to land.
  bool skips_sea = false;
  Metres sea_level;
  bool is_reshoot = false;
  bool is_trial = false;  ///< Only 3x3 cells.
};

/// How long the picture gets to settle before a shot.
struct Waits {
  std::chrono::milliseconds after_step{700};
  std::chrono::milliseconds after_jump{2000};
};

struct Forecast {
  Pixels pitch;
  double overlap_x = 0;  ///< The share of a screenshot that its neighbour also shows.
  double overlap_z = 0;
  Seconds duration;
  std::uint64_t bytes = 0;
};

/// Throws UsageError for a camera that would leave gaps, and warns of one with little overlap.
void check_camera(const CapturePlan& plan, Reporter& reporter);

/// Adds a camera over the centre of each cell of `area` to a plan that has the camera's settings.
void plan_area(CapturePlan& plan, const PlanArea& area, Waits waits, Reporter& reporter);

/// Column by column, each from the end that is nearer, and with the waits that go with the moves.
void put_in_order(CapturePlan& plan, Waits waits);

Forecast forecast(const CapturePlan& plan);

/// Throws UsageError for a prefix that the editor's script could not take.
void write_plan(const std::filesystem::path& path, CapturePlan plan);

}  // namespace tilewright
