#pragma once

#include "crop/balance/thumbnail.hpp"

namespace tilewright {

/// Compares two neighbours, in their overlap if they have one. The second stands one tile in `direction`,
/// with x east and y south. Textured blocks are matched first, since parallax moves them.
std::vector<ExposureSample> sample_exposure(const Thumbnail& first, const Thumbnail& second,
                                            cv::Point direction);

}  // namespace tilewright
