#pragma once

#include <array>
#include <map>

#include "core/digest.hpp"
#include "core/json/json.hpp"
#include "core/shots/screenshot_name.hpp"
#include "crop/balance/tone_curve.hpp"

namespace tilewright {

// Evens out exposure and colour between pictures, for --balance. Start with Balance, below, which is the
// result. measure_exposure.hpp finds it, by sampling the overlaps (exposure_samples.hpp) or the seams
// (border_samples.hpp) and solving (exposure_fit.hpp). apply_exposure.hpp corrects the pixels.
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
  friend bool operator==(const Vignette&, const Vignette&) = default;
};

/// What all pictures of a source have in common.
struct CameraResponse {
  Vignette vignette;
  ToneCurve curve;

  [[nodiscard]] Digest key() const;
  friend bool operator==(const CameraResponse&, const CameraResponse&) = default;
};

/// How much too bright one screenshot is.
struct ExposureCorrection {
  static constexpr std::size_t parts = 4;
  enum Edge : std::size_t { west, east, north, south };

  static Edge edge_towards(int eastward, int southward) {
    if (eastward != 0) return eastward < 0 ? west : east;
    return southward < 0 ? north : south;
  }

  Digest content;                ///< The digest of the screenshot that this was measured on.
  double gain = 0;               ///< The mean over the channels.
  std::array<double, 3> cast{};  ///< What red, green and blue have beyond the gain.
  /// The residual that the gain leaves along each edge of the tile, in parts from the north or the west.
  std::array<std::array<double, parts>, 4> edges{};

  [[nodiscard]] bool has_cast() const { return cast != decltype(cast){}; }
  [[nodiscard]] bool has_residuals() const { return edges != decltype(edges){}; }
  /// The feathered residual, which is 0 away from the edges. The position is in tiles from the tile's centre.
  [[nodiscard]] double residual_at(double x, double y) const;
  [[nodiscard]] Digest key() const;
};

struct Balance {
  CameraResponse response;
  std::map<NamedPosition, ExposureCorrection> shots;

  /// A screenshot that was not measured gets a correction that changes nothing.
  [[nodiscard]] ExposureCorrection correction_of(NamedPosition camera) const;
};

Json to_json(const Balance& balance);
/// Reads what to_json wrote. Throws FormatError.
Balance balance_from(const Json& json);

}  // namespace tilewright
