#pragma once

#include "core/reporter.hpp"
#include "core/shots/capture_plan.hpp"

// How far apart a plan's cameras may stand. In a dense capture, neighbours see each other's centres. A sparse
// one takes about a quarter of the screenshots, and needs --relief to look right.
namespace tilewright {

/// The plan with the default step, or with a shorter one if its camera needs that to be dense.
CapturePlan with_dense_step(CapturePlan plan);

/// The plan with the longest step that --relief auto still corrects well, and with a tile step to suit.
CapturePlan with_sparse_step(CapturePlan plan);

/// How far in from its west or east edge a cell is hidden from the camera on its other side.
Metres unseen_rim(const CapturePlan& plan);

/// Throws UsageError for a camera that would leave gaps, or give tiles past the limits.
void check_camera(const CapturePlan& plan);

/// Warns of a step that is too long for a dense capture.
void warn_of_little_overlap(const CapturePlan& plan, Reporter& reporter);

}  // namespace tilewright
