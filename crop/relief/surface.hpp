#pragma once

#include "crop/relief/dense/dense_match.hpp"

namespace tilewright {

/// The visible surface of a view's ground, from straight above. Positions are in pitches from the camera.
///
/// *Inverse depth* is the altitude over the depth below the camera, so 1 is ground that moves by the
/// calibrated pitch. The camera sees a point at its position times its inverse depth.
struct Surface {
  ScalarField inverse_depths;
  ScalarField ground;  ///< The same for the ground alone, on a lattice of its own.
  cv::Mat1b is_measured;
  /// Set where a roof or a crown hides the ground from the camera. Its depth is then that of the ground
  /// beyond.
  cv::Mat1b is_hidden;
  bool is_ground_known = false;  ///< Whether `ground` was given, and so holds where nothing was measured too.

  /// A surface with nothing on it.
  static Surface bare(const ScalarField& ground, const Lattice& points, bool is_known = false);

  static Surface level(const Lattice& points) { return bare({cv::Mat1f(1, 1, 1.0F)}, points); }

  /// Whether a camera that stands `steps` away, and higher by `rise`, sees a point of the lattice, with
  /// `spare` points clear on either side. `highest` is the greatest of the inverse depths.
  [[nodiscard]] bool is_visible(cv::Point point, cv::Point steps, double rise, double highest,
                                int spare) const;
  /// The first point past `point`, going away from the camera, that is not hidden.
  [[nodiscard]] std::optional<cv::Point> visible_beyond(cv::Point point) const;
};

/// Moves each cell of a screenshot to where it stands. Walls end up under their roofs, and so disappear.
Surface surface_from(const DepthMap& depths, const ScalarField& ground, const Lattice& points, Pixels pitch);

/// Turns inverse depths at positions in a screenshot into those at `points` of the ground.
ScalarField on_the_ground(const ScalarField& in_shot, const Lattice& points, Pixels pitch);
/// Turns inverse depths at positions on the ground into those at `points` of the screenshot.
ScalarField in_the_shot(const ScalarField& on_ground, const Lattice& points, Pixels pitch);

}  // namespace tilewright
