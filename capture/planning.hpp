#pragma once

#include "core/reporter.hpp"
#include "core/shots/capture_plan.hpp"
#include "core/tiles/tile_index.hpp"
#include "world/terrain/heights.hpp"
#include "world/zone.hpp"

// This folder prepares a capture. Start here, with the choice of camera positions. spacing.hpp says how
// far apart they may be, addon/ has the editor's script that follows the plan, and simulator/ follows it
// without the game.

namespace tilewright {

/// The ground to capture is what the extent, the region and the zones have in common. One must be given.
struct PlanArea {
  std::optional<Extent> extent;
  std::optional<WorldRect> region;
  std::vector<Zone> zones;
  std::optional<Heights> heights;  ///< Used to leave out the sea, and to put a trial on land.
  bool skips_sea = false;
  Metres sea_level;
  bool is_reshoot = false;
  bool is_trial = false;  ///< A trial plans only 3x3 cells.
  /// Adds cells at the ends of rows, so that two cameras see all the land. A sparse plan needs that.
  bool covers_rim = false;
};

/// How long the picture gets to settle before a shot.
struct Waits {
  std::chrono::milliseconds after_step{700};
  std::chrono::milliseconds after_jump{2000};
};

/// What a plan will give and cost.
struct Forecast {
  Pixels pitch;
  double overlap_x = 0;  ///< The share of a screenshot that its neighbour also shows.
  double overlap_z = 0;
  Seconds duration;
  std::uint64_t bytes = 0;
  std::uint64_t master_bytes = 0;  ///< What remains if the screenshots are deleted as they come.
};

/// Adds a camera over the centre of each cell of `area` to a plan that has the camera's settings.
void plan_area(CapturePlan& plan, const PlanArea& area, Waits waits, Reporter& reporter);

/// Orders the shots column by column, starting each at its nearer end, and sets the wait for each move.
void put_in_order(CapturePlan& plan, Waits waits);

Forecast forecast(const CapturePlan& plan);

/// Throws UsageError for a prefix that the editor's script could not take.
void write_plan(const std::filesystem::path& path, CapturePlan plan);

}  // namespace tilewright
