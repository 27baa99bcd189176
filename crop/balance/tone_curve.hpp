#pragma once

#include <cmath>

namespace tilewright {

/// How levels answer to exposure. An engine exposes the light first and then compresses it, so highlights
/// move less than shadows do. The compression is Reinhard's, x / (1 + strength * x), followed by a display's
/// gamma.
struct ToneCurve {
  static constexpr double gamma = 2.2;

  /// From 0, at which exposure is a plain factor on the levels, to 1, at which white never moves.
  double strength = 0;

  /// The light that a level shows, as a share of white's.
  static double light_of(double level) { return std::pow(level / 255, gamma); }

  /// The share of a small change of exposure that shows in a level with this light.
  [[nodiscard]] double response(double light) const { return 1 - strength * light; }

  /// A level after a change of exposure, which is a natural logarithm.
  [[nodiscard]] double exposed(double level, double change) const {
    return level * std::exp(change) *
           std::pow(1 + strength * light_of(level) * std::expm1(gamma * change), -1 / gamma);
  }

  friend bool operator==(ToneCurve, ToneCurve) = default;
};

}  // namespace tilewright
