#include "pipeline/status/reshoot_plan.hpp"

#include <algorithm>

namespace tilewright {

CapturePlan plan_behind(const CaptureStatus& status, CapturePlan camera) {
  if (!status.prefix.empty()) camera.prefix = status.prefix;
  camera.step = static_cast<int>(status.grid.step.x);
  camera.screen = status.frame.value_or(camera.screen);
  camera.area = status.ground();
  return camera;
}

CapturePlan reshoot_of(CapturePlan plan, const CaptureStatus& status, Waits waits) {
  // Every move is a jump, and a repeated frame shows that the earlier wait was too short.
  waits.after_step = waits.after_jump = std::max(waits.after_jump, plan.longest_wait());
  plan.shots.clear();
  for (const auto& [tile, presence] : status.cameras) {
    const auto [x, z] = status.grid.camera_of(tile);
    const bool has_file = presence == Presence::damaged || status.not_reshot.contains(tile);
    if (presence != Presence::present)
      plan.shots.push_back({{std::llround(x), std::llround(z)}, {}, has_file});
  }
  put_in_order(plan, waits);
  return plan;
}

}  // namespace tilewright
