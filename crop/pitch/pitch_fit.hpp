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
  /// Far from the centre only: a greater pitch would have left too little overlap to be found.
  Pixels max_measurable;
  bool along_z = false;
};

struct PitchFit {
  Pixels pitch;
  Pixels spread;
  int pairs = 0;
  /// Why the pitch cannot be trusted. Empty if it can.
  std::string problem;
  /// More pairs would not change it.
  bool settled = false;
  /// Few pairs agree and the rest lie higher, so even those few may be over trees.
  bool is_thin = false;
  /// The only doubt is that the ground lies at many depths. `pitch` is then their median.
  bool is_scattered = false;
  /// The doubt is that the two axes differ.
  bool is_stretched = false;
};

/// The pairs that were tried and had something to match.
struct TexturedPairs {
  std::size_t along_x = 0;
  std::size_t along_z = 0;
};

PitchFit fit_pitch(std::span<const PairPitch> pairs, TexturedPairs tried, PixelSize picture);

}  // namespace tilewright
