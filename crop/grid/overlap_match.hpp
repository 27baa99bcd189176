#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "core/image/image.hpp"

namespace tilewright {

// Matches two neighbours that have no parallax, such as tiles or an orthographic camera's screenshots. Their
// whole overlap is compared at once, so it may be a single column, or none.

/// A picture in grey. With `is_turned`, its south is to the right.
cv::Mat1b grey_of(const Image& picture, bool is_turned);

struct Overlap {
  Pixels width;  ///< 0 if the second picture starts where the first ends.
  /// Whether the whole overlap fits, which rules out parallax.
  bool is_sharp = false;
  double score = 0;  ///< The correlation, up to 1.

  /// The edges of unrelated pictures meet by chance now and then, but less well than those of neighbours.
  [[nodiscard]] bool is_clearly_better_than(const std::optional<Overlap>& other) const {
    return !other || (other->width < Pixels{2} && score > other->score + 0.25);
  }
};

/// Whether both edges at the seam vary enough for a mismatch to mean something.
bool has_textured_seam(const cv::Mat1b& left, const cv::Mat1b& right);

/// The overlap of two neighbours, or nullopt unless exactly one width fits.
std::optional<Overlap> match_overlap(const cv::Mat1b& left, const cv::Mat1b& right);

}  // namespace tilewright
