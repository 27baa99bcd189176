#pragma once

#include <array>
#include <map>

#include "core/digest.hpp"
#include "core/json/json.hpp"
#include "core/shots/screenshot_name.hpp"

namespace tilewright {

// Evens out exposure between screenshots, for --balance. Start with Balance, below, which is the result.
// measure_exposure.hpp finds it, by sampling the overlaps (exposure_samples.hpp) and solving
// (exposure_fit.hpp).
//
// Exposures are natural logarithms of factors, so 0.01 is about 1% brighter.

/// How brightness changes across every screenshot. Positions are in pitches from its centre: x right, y down.
struct Vignette {
  /// The weights of r squared, r to the fourth, x and y. The last two take up brightness that depends on the
  /// direction of view, which would otherwise add up from one side of the map to the other.
  std::array<double, 4> weights{};

  /// Each term has a mean of 0 over a tile, so that undoing them keeps the map's brightness.
  static std::array<double, 4> terms(double x, double y) {
    const double squared = x * x + y * y;
    return {squared - 1.0 / 6, squared * squared - 7.0 / 180, x, y};
  }
  [[nodiscard]] double at(double x, double y) const;
};

/// How much too bright one screenshot is.
struct ExposureCorrection {
  static constexpr std::size_t parts = 4;
  enum Edge : std::size_t { west, east, north, south };

  static Edge edge_towards(int eastward, int southward) {
    if (eastward != 0) return eastward < 0 ? west : east;
    return southward < 0 ? north : south;
  }

  Digest content;  ///< The digest of the screenshot that this was measured on.
  double gain = 0;
  /// The residual that the gain leaves along each edge of the tile, in parts from the north or the west.
  std::array<std::array<double, parts>, 4> edges{};

  /// The gain, plus the feathered residual near an edge. The position is in tiles from the tile's centre.
  [[nodiscard]] double at(double x, double y) const;
  [[nodiscard]] Digest key() const;
};

struct Balance {
  Vignette vignette;
  std::map<NamedPosition, ExposureCorrection> shots;

  /// A screenshot that was not measured gets a correction that changes nothing.
  [[nodiscard]] ExposureCorrection correction_of(NamedPosition camera) const;
};

Json to_json(const Balance& balance);
/// Reads what to_json wrote. Throws FormatError.
Balance balance_from(const Json& json);

}  // namespace tilewright
