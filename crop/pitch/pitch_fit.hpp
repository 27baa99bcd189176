#pragma once

#include <span>
#include <string>

#include "core/units.hpp"

namespace tilewright {

/// What one pair of neighbouring screenshots says.
struct PairPitch {
  /// Where in the pictures it was measured. The further from under the cameras, the more hills matter.
  enum class Place { centre, around_centre, far_from_centre };

  Pixels pitch;
  Place place = Place::centre;
  /// For a pair measured far from the centre, the greatest pitch that would have left enough overlap to be
  /// found.
  Pixels max_measurable;
  bool along_z = false;
};

struct PitchFit {
  Pixels pitch;
  Pixels spread;
  int pairs = 0;
  /// Why the pitch cannot be trusted. Empty if it can.
  std::string problem;
  /// Whether more pairs would not change the pitch.
  bool settled = false;
  /// Few pairs agree and the rest lie higher, so even those few may be over trees.
  bool is_thin = false;
  /// The only problem is that the ground lies at many depths. `pitch` is then their median.
  bool is_scattered = false;
  /// The problem is that the two axes differ.
  bool is_stretched = false;
};

/// The pairs that were tried and had something to match.
struct TexturedPairs {
  std::size_t along_x = 0;
  std::size_t along_z = 0;
};

/// Whether neighbours along some axis do not see each other's centres.
inline bool is_sparse(Pixels pitch, PixelSize picture) {
  return 2 * pitch.value > std::min(picture.width, picture.height);
}

/// Combines the pairs into the pitch of bare ground, and judges whether it can be trusted.
PitchFit fit_pitch(std::span<const PairPitch> pairs, TexturedPairs tried, PixelSize picture);

}  // namespace tilewright
