#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "core/units.hpp"

namespace tilewright {

/// Whether most of a patch varies. One whitecap on smooth water does not count.
bool has_texture(const cv::Mat1b& patch);

/// Finds a patch of `from` in `to`, whose camera stands further right, and returns its disparity. Returns
/// nullopt unless exactly one place in the whole row fits. Both pictures are centred on the baseline.
std::optional<Pixels> match_patch(const cv::Mat1b& from, const cv::Rect& patch, const cv::Mat1b& to);

struct PatchMove {
  Pixels disparity;
  Pixels down;  ///< Across the baseline, as when one camera is higher than the other.
};

/// Like match_patch, but quicker: it searches only where the disparity is within `reach` of `expected`.
std::optional<PatchMove> match_patch_near(const cv::Mat1b& from, const cv::Rect& patch, const cv::Mat1b& to,
                                          Pixels expected, int reach);

}  // namespace tilewright
