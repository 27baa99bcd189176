#pragma once

#include "core/image/colour.hpp"

namespace tilewright {

/// What open sea looks like in one capture.
struct Sea {
  static constexpr int default_tolerance = 10;

  Colour colour{};
  /// A pixel this many levels or more from `colour`, in any channel, is not sea.
  int tolerance = default_tolerance;
};

}  // namespace tilewright
