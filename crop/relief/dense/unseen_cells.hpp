#pragma once

#include "crop/relief/dense/dense_match.hpp"

namespace tilewright {

/// Guesses the depths of the cells that no partner sees, as at the rim of a sparse capture. Each place gets
/// the usual height of the matched places that look most like it, so a wood stays a wood and a field a field.
/// The guess is smooth, so a wrong one moves the picture but does not tear it.
void guess_unseen_cells(DepthMap& depths, const ShotFeatures& own, const GroundEstimate& ground);

}  // namespace tilewright
