#pragma once

// The light and the colours that painted and solid scenery share.

#include <array>

#include "capture/simulator/raster.hpp"

namespace tilewright {

using Rgb = cv::Vec3d;

inline const Spot toward_sun(-0.7, 0.7);

inline const Rgb dark_leaves(38, 72, 42);
inline const Rgb light_leaves(84, 116, 48);
inline const std::array<Rgb, 5> house_roofs{
    {{176, 84, 60}, {190, 104, 70}, {150, 70, 56}, {104, 108, 120}, {196, 192, 184}}};

inline Rgb blend(const Rgb& from, const Rgb& to, double share) { return from + (to - from) * share; }

}  // namespace tilewright
