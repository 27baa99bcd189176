#pragma once

#include "crop/balance/balance.hpp"
#include "crop/balance/exposure_pair.hpp"

namespace tilewright {

/// Solves the corrections of `unknown` pictures by robust least squares, and with `is_camera_unknown` the
/// vignette and the tone curve in `camera` too. Each gain is also drawn towards 0, which keeps the map's
/// brightness and stops small errors from adding up across it.
std::vector<ExposureCorrection> fit_exposure(std::size_t unknown, const std::vector<ExposurePair>& pairs,
                                             CameraResponse& camera, bool is_camera_unknown);

}  // namespace tilewright
