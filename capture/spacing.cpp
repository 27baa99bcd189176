#include "capture/spacing.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

/// What a screenshot must span, in steps, and how a sparse step is rounded.
struct SpacingSettings {
  double dense_side = 2;  ///< Along either side, for neighbours to see each other's centres.
  /// Across, for one neighbour to see all of a tile at the capture's rim. That takes 3, and room for hills.
  double dense_width = 3.2;
  double sparse_width = 2.2;    ///< Across, for two cameras of a row to see every point, on hills too.
  double sparse_height = 1.25;  ///< Down, for rows to overlap on hills too.
  int sparse_multiple = 4;      ///< A sparse step is a multiple of this, so that it splits into whole metres.
  Pixels best_tile{550};        ///< A tile of about this size loads quickly, and needs few files.
};
constexpr SpacingSettings spacing;

int shorter_side(const CapturePlan& plan) { return std::min(plan.screen.width, plan.screen.height); }

/// The longest whole step that gives a pitch of at most so many pixels.
int step_for(const CapturePlan& plan, double most_pitch) {
  return static_cast<int>(
      std::clamp<double>(plan.step * most_pitch / plan.pitch().value, 1, limits::coordinate));
}

/// The divisor of the step whose tiles come nearest to the best size.
int tile_step_for(const CapturePlan& plan) {
  const auto misfit = [&](int tile_step) {
    return std::abs(std::log(plan.pitch() / spacing.best_tile * tile_step / plan.step));
  };
  int best = plan.step;
  for (int divisor = 1; divisor < plan.step; ++divisor) {
    if (plan.step % divisor == 0 && misfit(divisor) < misfit(best)) best = divisor;
  }
  return best;
}

}  // namespace

CapturePlan with_dense_step(CapturePlan plan) {
  plan.step = std::min({CapturePlan{}.step, step_for(plan, shorter_side(plan) / spacing.dense_side),
                        step_for(plan, plan.screen.width / spacing.dense_width)});
  plan.tile_step.reset();
  return plan;
}

CapturePlan with_sparse_step(CapturePlan plan) {
  const int longest =
      step_for(plan, std::min({plan.screen.width / spacing.sparse_width,
                               plan.screen.height / spacing.sparse_height, double{limits::largest_tile}}));
  plan.step = longest < spacing.sparse_multiple ? longest : longest - longest % spacing.sparse_multiple;
  const int tile_step = tile_step_for(plan);
  plan.tile_step = tile_step < plan.step ? std::optional(tile_step) : std::nullopt;
  return plan;
}

Metres unseen_rim(const CapturePlan& plan) {
  const double half_width = plan.screen.width / 2.0 / plan.pitch().value;
  return plan.step_metres() * std::clamp(1.5 - half_width, 0.0, 1.0);
}

void check_camera(const CapturePlan& plan) {
  const double pitch = plan.pitch().value;
  const int shorter = shorter_side(plan);
  if (pitch > shorter) {
    throw UsageError(
        fmt::format("a screenshot shows {:.1f} m across, so a step of {} m would leave gaps. Give a --step "
                    "of at most {}, or a higher --altitude",
                    plan.step * shorter / pitch, plan.step, step_for(plan, shorter / spacing.dense_side)));
  }
  if (pitch < limits::smallest_tile || pitch > limits::largest_tile) {
    throw UsageError(
        fmt::format("tiles would be {:.1f} px, and they can be {} to {}. Change --step or --altitude", pitch,
                    limits::smallest_tile, limits::largest_tile));
  }
}

void warn_of_little_overlap(const CapturePlan& plan, Reporter& reporter) {
  if (const double most = shorter_side(plan) / spacing.dense_side; plan.pitch().value > most) {
    reporter.warn(
        fmt::format("neighbours will not see each other's centres, so on hills there may be too little "
                    "overlap to calibrate; a --step of {} avoids that",
                    step_for(plan, most)));
  }
  if (const double most = plan.screen.width / spacing.dense_width; plan.pitch().value > most) {
    reporter.warn(
        fmt::format("there will be too little overlap for --relief auto to be exact at the capture's rim; a "
                    "--step of {} avoids that",
                    step_for(plan, most)));
  }
}

}  // namespace tilewright
